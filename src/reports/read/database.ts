// Opens a SQLite file for reading.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { UserError } from '../../errors.ts';
import { CUT_OFF } from './json.ts';

export interface Database {
  /** Without views, which could compute for ever. */
  tables: string[];
  rows(query: string): unknown[];
  close(): void;
}

/** It works on a copy, since even a reader leaves locks beside the file, and folds a write-ahead log into it. */
export function openDatabase(file: string): Database {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-report-'));
  const copy = path.join(folder, 'report.sqlite');
  let database: DatabaseSync | undefined;
  function close(): void {
    database?.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
  function rows(query: string): unknown[] {
    try {
      return database!.prepare(query).all();
    } catch (error) {
      throw new UserError(isCutOff(copy) ? CUT_OFF : `Its database cannot be read: ${(error as Error).message}.`);
    }
  }

  try {
    for (const suffix of ['', '-wal']) {
      if (!fs.lstatSync(file + suffix, { throwIfNoEntry: false })?.isFile()) continue;
      fs.copyFileSync(file + suffix, copy + suffix, fs.constants.COPYFILE_FICLONE);
      fs.chmodSync(copy + suffix, 0o600);
    }
    // SQLite would take the lost end of a last page for zeros.
    if (!fs.existsSync(`${copy}-wal`) && isCutOff(copy)) throw new UserError(CUT_OFF);
    database = new DatabaseSync(copy);
    const tables = rows("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0") as { name: string }[];
    return { tables: tables.map(({ name }) => name), rows, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** The header has the size of a page, and their number. */
function isCutOff(file: string): boolean {
  const [header, descriptor] = [Buffer.alloc(100), fs.openSync(file, 'r')];
  const length = fs.readSync(descriptor, header);
  fs.closeSync(descriptor);
  const pageSize = header.readUInt16BE(16) === 1 ? 65_536 : header.readUInt16BE(16);
  return length < header.length || fs.statSync(file).size < pageSize * header.readUInt32BE(28);
}
