// Some reports, cut into the resources that the page asks for.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { digest } from '../digest.ts';
import type { LoadedReport, ReadFile, ReadMutant, Refusal } from '../reports/read/loaded.ts';
import { comparePositions } from '../reports/read/source-file.ts';
import { type Report, THRESHOLDS } from '../reports/report.ts';
import { REPORT_FILE } from '../reports/store.ts';
import { relativePath } from '../slashes.ts';
import { type Index, type ReportInfo, type Resources, type SheetData, sheetKey, STATUSES } from './protocol.ts';
import { ALLELE } from './review.ts';
import { excerptOf, type Sheet } from './subjects.ts';

export interface ShownReport extends Omit<LoadedReport, 'framework'>, Pick<ReportInfo, 'earlier'> {}

export interface ShownSheet extends Sheet {
  key: string;
  shown: ShownReport;
  result: ReadFile;
  /** In order of position. */
  mutants: ReadMutant[];
  stamp: string;
}

export interface Library {
  root: string;
  reports: readonly ShownReport[];
  refusals: Refusal[];
  /** By key, in the index's order. */
  sheets: Map<string, ShownSheet>;
}

/** A live run changes a few files at a time, and the page keeps the others while their stamps stay the same. */
const prepared = new WeakMap<ReadFile, Pick<ShownSheet, 'mutants' | 'stamp'>>();

/** The project's own report, where it does not come from its file. It has the id that it would have if it did. */
export function ownReport(
  root: string,
  report: Report = { schemaVersion: '2', thresholds: THRESHOLDS, files: {} },
): ShownReport {
  const file = path.join(root, REPORT_FILE);
  return { id: digest(path.relative(root, file)), tool: ALLELE, file, own: true, report, notes: [] };
}

export function libraryOf(root: string, reports: readonly ShownReport[], refusals: Refusal[] = []): Library {
  const sheets = new Map<string, ShownSheet>();
  for (const shown of reports) {
    for (const file of Object.keys(shown.report.files).sort()) {
      const [result, key] = [shown.report.files[file]!, sheetKey({ report: shown.id, file })];
      if (result.mutants.length === 0) continue;
      if (!prepared.has(result))
        prepared.set(result, { mutants: result.mutants.toSorted(byPosition), stamp: randomUUID().slice(0, 8) });
      sheets.set(key, { key, shown, result, tool: shown.tool, file, source: result.source, ...prepared.get(result)! });
    }
  }
  return { root, reports, refusals, sheets };
}

export function indexOf({ root, reports, refusals, sheets }: Library): Index {
  const operators = new Map<string, number>();
  const infos = Array.from(sheets.values(), ({ shown, file, stamp, mutants }) => ({
    report: shown.id,
    file,
    stamp,
    ids: mutants.map(({ id }) => id).join('\n'),
    statuses: mutants.map(({ status }) => STATUSES.indexOf(status)).join(''),
    operators: mutants.map(({ mutatorName }) => placeIn(operators, mutatorName)),
  }));
  const infoOf = ({ id, tool, file, own, earlier, notes, report }: ShownReport): ReportInfo => {
    const name = relativePath(root, file);
    return { id, tool, name, own, earlier, notes, thresholds: report.thresholds };
  };
  return {
    project: path.basename(root),
    reports: reports.map(infoOf),
    refusals,
    operators: [...operators.keys()],
    sheets: infos,
  };
}

export function dataOf({ shown, result, mutants }: ShownSheet): SheetData {
  const known = testsOf(shown);
  const [tests, sets] = [new Map<string, number>(), new Map<string, number>()];
  const testSets: number[][] = [];
  const setOf = (ids: readonly string[] | undefined): number | undefined => {
    if (!ids?.length) return undefined;
    const place = placeIn(sets, ids.join());
    testSets[place] ??= ids.filter((id) => known.has(id)).map((id) => placeIn(tests, id));
    return place;
  };
  const shownMutants = mutants.map(({ coveredBy, killedBy, marv: _marv, ...mutant }) => ({
    ...mutant,
    card: isCard(mutant.card) ? mutant.card : undefined,
    covering: setOf(coveredBy),
    killing: setOf(killedBy),
  }));
  const { source, sourceState, language } = result;
  return {
    source,
    sourceState,
    language,
    mutants: shownMutants,
    testSets,
    tests: Array.from(tests.keys(), (id) => known.get(id)!),
  };
}

/** What a search looks through: each mutant's id, its first line, what replaces it, and what is said about it. */
export function wordsOf({ sheets }: Library): Resources['words'] {
  return Array.from(sheets.values(), ({ key, source, mutants }) => {
    const lines = source.split('\n');
    const texts = mutants.map(({ id, location, original, replacement, description, card }) => {
      const line = lines[location.start.line - 1]?.slice(
        Math.max(0, location.start.column - 100),
        location.start.column + 100,
      );
      const said = isCard(card) ? `${card.definition} ${card.headline}` : excerptOf(description);
      return `${id} ${line?.trim() || excerptOf(original)} ${excerptOf(replacement)} ${said.replaceAll('\n', ' ')}`;
    });
    return [key, texts.join('\n').toLowerCase()];
  });
}

/** Any report can have a field of this name. */
function isCard(card: ReadMutant['card']): card is NonNullable<ReadMutant['card']> {
  const isText = (value: unknown): boolean => typeof value === 'string';
  if (!card?.commands || !Array.isArray(card.values) || !card.values.every((each) => Array.isArray(each?.seen)))
    return false;
  const { cause, headline, changed, help, definition, values, commands } = card;
  return [
    cause,
    headline,
    changed,
    help,
    definition,
    ...values.flatMap(({ code, seen }) => [code, ...seen]),
    ...Object.values(commands),
  ].every(isText);
}

const testsByReport = new WeakMap<object, Map<string, SheetData['tests'][number]>>();

function testsOf({ report: { testFiles = {} } }: ShownReport): Map<string, SheetData['tests'][number]> {
  if (!testsByReport.has(testFiles)) {
    const all = Object.entries(testFiles).flatMap(([file, { tests }]) =>
      tests.map(({ id, name }) => [id, { file, name }] as const),
    );
    testsByReport.set(testFiles, new Map(all));
  }
  return testsByReport.get(testFiles)!;
}

/** Of two mutants that start together, the longer comes first. */
function byPosition({ location: one }: ReadMutant, { location: other }: ReadMutant): number {
  return comparePositions(one.start, other.start) || comparePositions(other.end, one.end);
}

/** Numbers keys as they come. */
function placeIn(places: Map<string, number>, key: string): number {
  return places.get(key) ?? places.set(key, places.size).size - 1;
}
