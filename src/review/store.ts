// Keeps a project's reviews on disk. Any number of processes may change them at once.
import fs from 'node:fs';
import path from 'node:path';
import { lock } from '../engine/scratch/lock.ts';
import { UserError } from '../errors.ts';
import { writeAtomically } from '../reports/store.ts';
import { type Amendment, REVIEWS_FILE, type Review, type Subject } from './review.ts';
import type { Content } from './reviews-file.ts';

export type Reviews = Content['reviews'];

const ATTRIBUTES_FILE = '.allele/.gitattributes';
const LOCK_FILE = '.allele/out/reviews.lock';
const LOCK_WAIT_MS = 30_000;

/** Comparing the text is far quicker than parsing it. */
let last: { text: string; content: Content } = { text: '', content: { reviews: new Map(), comments: new Map() } };

/** By id. The same map is given again while the file is unchanged. */
export async function readReviews(root: string): Promise<Reviews> {
  return (await readContent(root)).reviews;
}

export interface Edit extends Amendment {
  subject: Subject;
  /** The id that the mutant's review has, if it was written before the code moved. */
  formerId?: string;
}

/** When this resolves, the edits are on disk. */
export function saveReviews(root: string, edits: readonly Edit[]): Promise<Reviews> {
  return change(root, (reviews) => {
    for (const edit of edits) {
      const { subject, formerId = subject.id } = edit;
      const review = amended(reviews.get(subject.id) ?? reviews.get(formerId), edit);
      for (const id of [subject.id, formerId]) reviews.delete(id);
      if (review.decision || review.note) reviews.set(review.id, review);
    }
  });
}

export function deleteReviews(root: string, ids: readonly string[]): Promise<Reviews> {
  return change(root, (reviews) => ids.forEach((id) => reviews.delete(id)));
}

function amended(old: Review | undefined, { subject, decision, note, seenNote }: Edit): Review {
  const [saved, given] = [old?.note ?? '', note?.trim()];
  const isRival = seenNote !== undefined && seenNote !== saved && !given?.includes(saved);
  const text = given === undefined ? saved : [isRival && saved, given].filter(Boolean).join('\n\n');
  // Only a decision renews a decision: a note alone leaves one that has lapsed as it is.
  const context = decision === undefined && old?.decision ? old.context : subject.context;
  return {
    ...subject,
    context,
    decision: decision === undefined ? old?.decision : (decision ?? undefined),
    note: text || undefined,
    at: new Date().toISOString(),
  };
}

async function change(root: string, edit: (reviews: Map<string, Review>) => void): Promise<Reviews> {
  const { printReviews } = await import('./reviews-file.ts');
  // With this, git merges two people's reviews with no conflict.
  if (!fs.existsSync(path.join(root, ATTRIBUTES_FILE)))
    writeAtomically(root, ATTRIBUTES_FILE, `${path.basename(REVIEWS_FILE)} merge=union\n`);
  const release = await takeLock(root);
  try {
    const { reviews: before, comments } = await readContent(root);
    const content = { reviews: new Map(before), comments };
    edit(content.reviews);
    const text = printReviews(content);
    writeAtomically(root, REVIEWS_FILE, text, { flush: true });
    last = { text, content };
    return content.reviews;
  } finally {
    release();
  }
}

async function takeLock(root: string): Promise<() => void> {
  const file = path.join(root, LOCK_FILE);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return await lock(file, AbortSignal.timeout(LOCK_WAIT_MS));
  } catch (error) {
    const { name, message } = error as Error;
    throw new UserError(
      `Cannot write ${REVIEWS_FILE}: ${name === 'AbortError' ? 'another process holds it.' : message}`,
    );
  }
}

async function readContent(root: string): Promise<Content> {
  const text = readText(path.join(root, REVIEWS_FILE));
  if (text !== last.text) last = { content: (await import('./reviews-file.ts')).parseReviews(text), text };
  return last.content;
}

function readText(file: string): string {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return '';
    throw new UserError(`Cannot read ${REVIEWS_FILE}: ${message}`);
  }
}
