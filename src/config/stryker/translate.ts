// Takes Stryker's file and flags through the table.
import path from 'node:path';
import { UserError } from '../../errors.ts';
import { isRecord } from '../../is-record.ts';
import type { GivenValues } from '../options.ts';
import { isExclusion } from '../paths.ts';
import type { StrykerInput, Translated } from '../settings.ts';
import { loadStrykerFile } from './file.ts';
import { flatten, openReader } from './reader.ts';
import { reportersRow, type Row, runnerRow, sourcesRow, table } from './table.ts';

export interface Translation {
  fromFile: Translated;
  fromFlags: Translated;
  notices: string[];
}

const keysOf = ({ meanings }: Row): string[] => Object.keys(meanings).flatMap((group) => group.split(' '));
const SECTIONS = new Set(table.flatMap(keysOf).flatMap((key) => /^\w+(?=\.)/.exec(key) ?? []));

/** `saved` is from `allele.yaml`, and `given` from Allele's own flags. Paths come out relative to `root`. */
export async function translateStryker(
  root: string,
  { file, flags = {} }: StrykerInput,
  { saved, given }: { saved: GivenValues; given: GivenValues },
): Promise<Translation> {
  const shown = file && path.relative(root, file);
  const content = file ? await loadStrykerFile(file, shown!) : {};
  const misshapen = [...SECTIONS].find((key) => content[key] != null && !isRecord(content[key]));
  if (misshapen) throw new UserError(`${shown}: "${misshapen}" must be an object of options.`);
  const values = new Map([...flatten(content), ...Object.entries(flags)]);
  const nameOf = (key: string): string => (key in flags || !file ? `--${key}` : `${shown}: "${key}"`);
  const { reader, notices, withoutEffect } = openReader(root, { values, nameOf });

  const fromFile: Translated = file ? { operators: ['stryker'] } : {};
  const fromFlags: Translated = {};
  for (const row of table) {
    // A row is translated whole, since a flag such as --testFiles means nothing without the file's runner.
    const isFlagged = keysOf(row).some((key) => key in flags);
    if (!(file || isFlagged) || isOverruled(row, isFlagged ? given : { ...saved, ...given }, values)) continue;
    const translated = Object.entries((await row.translate?.(reader)) ?? {}).filter(([, value]) => value !== undefined);
    Object.assign(isFlagged ? fromFlags : fromFile, Object.fromEntries(translated));
  }

  const idle = withoutEffect();
  const opening = [
    file && `Using ${shown}.`,
    idle.length > 0 && `Stryker options with no effect here: ${idle.join(', ')}.`,
  ].filter(Boolean);
  return { fromFile, fromFlags, notices: opening.length > 0 ? [opening.join(' '), ...notices] : notices };
}

/** Whether Allele's own settings leave no room for a row, not even for a part of what it gives. */
function isOverruled(row: Row, own: GivenValues, values: ReadonlyMap<string, unknown>): boolean {
  if (row === sourcesRow) return !(own.paths ?? []).every(isExclusion);
  // A scan must not replace the verdicts in Stryker's report file.
  if (row === reportersRow) return own.scan === true;
  if (row !== runnerRow) return false;
  const runner = values.get('testRunner') === 'tap' ? 'node-test' : values.get('testRunner');
  return own.testCommand !== undefined || (own.runner !== undefined && own.runner !== runner);
}
