// Reads and writes the text of `reviews.yaml`. Each review takes one line, so that git can merge any two versions.
import { isMap, isNode, isSeq, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { ALLELE, DECISIONS, REVIEWS_FILE, type Review } from './review.ts';

const VERSION = '1';
const TITLE = 'Notes and decisions about mutants, from `allele review` and `allele ignore`. Commit this file.';
const FIELDS = ['id', 'decision', 'note', 'tool', 'file', 'operator', 'from', 'to', 'anchor', 'context', 'at'] as const;
const BLANK = { tool: ALLELE, file: '', operator: '', from: '', to: '' };
const PRINTED_FIELD = /(\w+): (?:([\w./-]+)|("(?:[^"\\\p{Cc}]|\\["\\bfnrt]|\\u[\da-f]{4})*"))/gu;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7})(?: .*)?$/gm;
/** Git's diff3 style shows the common ancestor too, which neither side wants. */
const CONFLICT_BASE = /^\|{7}(?: .*)?$[^]*?(?=^={7})/gm;

export interface Content {
  /** By id. */
  reviews: ReadonlyMap<string, Review>;
  /** People's comments in the file, by the id of the review that each is about; the others are under ''. */
  comments: ReadonlyMap<string, readonly string[]>;
}

export function parseReviews(text: string): Content {
  return parseAsPrinted(text.replaceAll('\r\n', '\n')) ?? parseYaml(text);
}

/** Every run reads the file, and this is ten times as fast as YAML's parser. Printing the result again proves it right. */
function parseAsPrinted(text: string): Content | undefined {
  const reviews = new Map<string, Review>();
  for (const [line] of text.matchAll(/^ {2}- \{ id: .*/gm)) {
    const fields = Array.from(line.matchAll(PRINTED_FIELD), ([, name, plain, quoted]) => [
      name,
      plain ?? JSON.parse(quoted!),
    ]);
    const review: Review = { ...BLANK, ...Object.fromEntries(fields) };
    if (review.decision && !DECISIONS.includes(review.decision)) return undefined;
    reviews.set(review.id, review);
  }
  const content = { reviews, comments: new Map() };
  return printReviews(content) === text ? content : undefined;
}

/** Both sides of a merge conflict are read. */
function parseYaml(text: string): Content {
  const lineCounter = new LineCounter();
  const merged = text.replace(CONFLICT_BASE, (base) => base.replace(/.+/g, '')).replace(CONFLICT_MARK, '');
  const document = parseDocument(merged, { lineCounter, schema: 'failsafe', prettyErrors: false });
  const mistake = (offset: number | undefined, message: string): UserError =>
    new UserError(`${REVIEWS_FILE}:${lineCounter.linePos(offset ?? 0).line}: ${message}`);

  const [problem] = document.errors;
  if (problem) throw mistake(problem.pos[0], `${problem.message}. Mend the line, or restore the file from git.`);
  const reviews = new Map<string, Review>();
  const comments = new Map<string, string[]>();
  for (const item of itemsOf(document, mistake)) {
    const review = readReview(item, (message) => mistake(isNode(item) ? item.range?.[0] : 0, message));
    if ((review.at ?? '') >= (reviews.get(review.id)?.at ?? '')) reviews.set(review.id, review);
    comments.set(review.id, [...(comments.get(review.id) ?? []), ...takeComments(item)]);
  }
  const loose = [...linesOf(document.commentBefore), ...takeComments(document.contents), ...linesOf(document.comment)];
  return { reviews, comments: comments.set('', loose) };
}

export function printReviews({ reviews, comments }: Content): string {
  const commentsOn = (id: string, indent: string): string[] =>
    comments.get(id)?.map((line) => `${indent}#${line}`) ?? [];
  // Ids are as good as random, so two people's new reviews seldom land side by side.
  const entries = [...reviews.keys()]
    .toSorted()
    .flatMap((id) => ['', ...commentsOn(id, '  '), lineOf(reviews.get(id)!)]);
  return [`# ${TITLE}`, ...commentsOn('', ''), `version: ${VERSION}`, 'reviews:', ...entries, ''].join('\n');
}

function itemsOf(document: Document, mistake: (offset: number, message: string) => UserError): unknown[] {
  const { contents } = document;
  if (contents === null) return [];
  const version = isMap(contents) ? contents.get('version') : undefined;
  if (!isMap(contents) || version === undefined) throw mistake(0, `expected "version: ${VERSION}" and "reviews:".`);
  if (version !== VERSION)
    throw mistake(0, `this Allele reads version ${VERSION} of the file, not ${String(version)}. Update Allele.`);
  const stray = contents.items.map(({ key }) => String(key)).find((key) => key !== 'version' && key !== 'reviews');
  if (stray) throw mistake(0, `"${stray}" is not a key of this file.${didYouMean(stray, ['reviews'])}`);
  const list = contents.get('reviews');
  if (list && !isSeq(list)) throw mistake(0, '"reviews" must be a list.');
  return isSeq(list) ? list.items : [];
}

function readReview(item: unknown, mistake: (message: string) => UserError): Review {
  if (!isMap(item)) throw mistake('expected a review, such as "- { id: m0a1b2c3d4, decision: equivalent }".');
  const fields: Record<string, string> = {};
  for (const { key } of item.items) {
    const [name, value] = [String(key), item.get(key) ?? ''];
    if (!FIELDS.some((known) => known === name))
      throw mistake(`"${name}" is not a field of a review.${didYouMean(name, FIELDS)}`);
    if (typeof value !== 'string') throw mistake(`"${name}" must be text.`);
    if (value) fields[name] = value;
  }
  const { id, decision: word, ...rest } = fields;
  if (!id) throw mistake('this review has no "id".');
  const decision = DECISIONS.find((known) => known === word?.toLowerCase().replaceAll(' ', '-'));
  if (word && !decision) throw mistake(`"decision" must be one of ${DECISIONS.join(', ')}, not "${word}".`);
  return { ...BLANK, id, ...rest, ...(decision && { decision }) };
}

function lineOf(review: Review): string {
  const given = FIELDS.filter((name) => review[name] && (name !== 'tool' || review.tool !== ALLELE));
  return `  - { ${given.map((name) => `${name}: ${scalarOf(review[name]!)}`).join(', ')} }`;
}

/** JSON's strings are YAML's too, once what YAML takes for a line break or forbids is escaped. */
function scalarOf(text: string): string {
  if (/^(?!(?:true|false|null)$)[a-z][\w./-]*$/i.test(text)) return text;
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\u007F-\u009F\u2028\u2029\uFEFF\uFFFE\uFFFF]/g, escape);
}

/** The comments in and around a node, which it then no longer has. */
function takeComments(root: unknown): string[] {
  const lines: string[] = [];
  if (!isNode(root)) return lines;
  visit(root, {
    Node(_key, node) {
      lines.push(...linesOf(node.commentBefore), ...linesOf(node.comment));
      node.commentBefore = node.comment = null;
    },
  });
  return lines;
}

function linesOf(comment: string | null | undefined): string[] {
  return (comment ?? '').split(/\r?\n/).filter((line) => line.trim() && line.trim() !== TITLE);
}
