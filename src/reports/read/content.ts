// Opens a report's file as JSON, a database or text, whatever its name.
import fs from 'node:fs';
import { UserError } from '../../errors.ts';
import type { Database } from './database.ts';
import { jsonInPage, parseJson } from './json.ts';

/** A little under the longest string that Node can hold. */
const LARGEST_MB = 500;
const HEAD_BYTES = 64 * 1024;

/** At most one is present. */
export interface Content {
  json?: unknown;
  text?: string;
  database?: Database;
}

export async function openContent(file: string): Promise<Content> {
  const head = headOf(file);
  if (head.startsWith('SQLite format 3\0')) return { database: (await import('./database.ts')).openDatabase(file) };
  if (/^\s*[{[]/.test(head)) return { json: readJson(file) };
  if (/^\s*<(!doctype html|html)/i.test(head)) return { json: jsonInPage(readText(file)) };
  // PIT's XML, and Major's log. Anything else is not worth reading to its end.
  if (/^\s*(<|\d+:)/.test(head)) return { text: readText(file) };
  if (head.trim() === '') throw new UserError('It is empty.');
  return {};
}

export function readJson(file: string): unknown {
  return parseJson(readText(file));
}

export function readText(file: string): string {
  checkSize(file);
  return decode(fs.readFileSync(file));
}

/** The start of the file's text. */
export function headOf(file: string): string {
  const size = checkSize(file);
  const [head, descriptor] = [Buffer.alloc(Math.min(size, HEAD_BYTES)), fs.openSync(file, 'r')];
  try {
    fs.readSync(descriptor, head);
  } finally {
    fs.closeSync(descriptor);
  }
  return decode(head);
}

function checkSize(file: string): number {
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new UserError('It is not a regular file.');
  const megabytes = Math.ceil(stats.size / 1e6);
  if (megabytes > LARGEST_MB) throw new UserError(`It is too large: ${megabytes} MB, of at most ${LARGEST_MB} MB.`);
  return stats.size;
}

/** Drops a byte-order mark. PowerShell saves redirected output as UTF-16. */
function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return encoding ? new TextDecoder(encoding).decode(bytes) : bytes.toString().replace(/^\uFEFF/, '');
}
