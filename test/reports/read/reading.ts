// Lays out a project with reports in it, and shows what is read from them.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { changesOf } from '../../../src/reports/change.ts';
import { readReports } from '../../../src/reports/read/index.ts';
import { createProject } from '../../project.ts';

export const fixtures = path.join(import.meta.dirname, 'fixtures');

/** A file that is no string is written as JSON. `copies` maps a folder of the project to a fixture. */
export function projectWith(files, copies = {}) {
  const texts = Object.entries(files).map(([file, is]) => [file, typeof is === 'string' ? is : JSON.stringify(is)]);
  const project = createProject({}, { packages: {} });
  for (const [folder, name] of Object.entries(copies))
    fs.cpSync(path.join(fixtures, name), path.join(project.root, folder), { recursive: true });
  for (const [file, text] of texts) project.write(file, text);

  const readAll = (paths = [], flags = {}) => readReports(paths, flags, project.root);
  async function readOne(...paths) {
    const { reports, refusals } = await readAll(paths);
    expect(refusals).toEqual([]);
    expect(reports).toHaveLength(1);
    return reports[0];
  }
  const remove = (file) => fs.rmSync(path.join(project.root, file), { recursive: true });
  return { ...project, readAll, readOne, remove };
}

/** Each mutant as `status: before«original→replacement»after`, with the rest of its first and last line. */
export function edits({ report }) {
  return changesOf(report).map(({ mutant, before, original, after }) => {
    const [lead, rest] = [before.split('\n').at(-1).trimStart(), after.split('\n')[0].trimEnd()];
    return `${mutant.status}: ${lead}«${original}→${mutant.replacement ?? '?'}»${rest}`;
  });
}

export function mutants({ report }) {
  return Object.values(report.files).flatMap((file) => file.mutants);
}

export function at(line, column, endLine, endColumn) {
  return { start: { line, column }, end: { line: endLine, column: endColumn } };
}

/** A report in the schema, of one file. */
export function schemaOf(file, source, list, about = {}) {
  const filled = list.map((each, index) => ({ id: `${index}`, mutatorName: 'Op', status: 'Survived', ...each }));
  const files = { [file]: { language: 'any', source, mutants: filled } };
  return { schemaVersion: '1', thresholds: { high: 80, low: 60 }, files, ...about };
}

/** An export of marv, with one mutation on the first line of each file. */
export function marvOf(...files) {
  const mutation = { ID: '', Description: '', Operation: 'Op', Status: 'SURVIVED', Replacement: 'x' };
  const Mutations = [{ ...mutation, Start: { Line: 0, Char: 0 }, End: { Line: 0, Char: 1 } }];
  return Object.fromEntries(files.map((file) => [file, [{ ID: '', StartLine: 0, EndLine: 0, Mutations }]]));
}
