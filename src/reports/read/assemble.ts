// Makes a `Report` of what a reader found, and gives each mutant an id that lasts.
import { idMaker } from '../../mutants/identity.ts';
import { highlightingOf, THRESHOLDS } from '../report.ts';
import type { ReadFile, ReadMutant, ReadReport } from './loaded.ts';
import type { Finding, NamedTest, Reading } from './reader.ts';
import { comparePositions, type SourceFile } from './source-file.ts';

/** How much code on each side of a mutant's start goes into its id. */
const REACH = 200;
const FNV_PRIME = 0x01000193;
const [SPACE, BYTE_ORDER_MARK] = [0x20, 0xfeff];

export function assemble({ findings, about }: Reading, framework: string): ReadReport {
  const namedTests = listTests(findings);
  const files = new Map<string, ReadFile>();
  const taken = new Set<string>();
  for (const [source, found] of groupBySource(findings)) {
    const { path, text, state, fields } = source;
    const key = versionedKey(path, (each) => !files.has(each));
    const mutants = identify(found, source, `${framework}\0${key}`, taken);
    files.set(key, { language: highlightingOf(path), ...fields, source: text, mutants, sourceState: state });
  }
  return {
    thresholds: THRESHOLDS,
    testFiles: namedTests,
    ...about,
    schemaVersion: '2',
    files: Object.fromEntries(files),
  };
}

/** One path can come with several texts. Each after the first is numbered: `cart (2).js`. */
export function versionedKey(path: string, isFree: (key: string) => boolean): string {
  let key = path;
  for (let version = 2; !isFree(key); version++) key = path.replace(/(\.\w+)?$/, ` (${version})$1`);
  return key;
}

function groupBySource(findings: Finding[]): Iterable<[SourceFile, Finding[]]> {
  const groups = new Map<string, [SourceFile, Finding[]][]>();
  for (const finding of findings) {
    const { source } = finding;
    const versions = groups.get(source.path) ?? [];
    const group = versions.find(([{ text }]) => text === source.text);
    if (group) group[1].push(finding);
    else groups.set(source.path, [...versions, [source, [finding]]]);
  }
  return [...groups.values()].flat();
}

/** Ids that tools give are mostly counters, which another run gives to other mutants. */
function identify(findings: Finding[], source: SourceFile, scope: string, taken: Set<string>): ReadMutant[] {
  const idOf = idMaker(scope);
  findings.sort((a, b) => comparePositions(a.mutant.location.start, b.mutant.location.start));
  return findings.map(({ mutant, definition = '', identity }) => {
    while (mutant.id === undefined || taken.has(mutant.id)) {
      const fingerprint = identity === undefined ? fingerprintOf(mutant, source) : 0;
      mutant.id = idOf({ definition, fingerprint }, mutant.mutatorName, identity ?? '');
    }
    taken.add(mutant.id);
    return mutant as ReadMutant;
  });
}

/** A digest of the change and of the code around its start, less white space. It builds no text, to be quick. */
function fingerprintOf(
  { location, original, replacement, description }: Finding['mutant'],
  source: SourceFile,
): number {
  const { line, column } = location.start;
  const around = source.lineAt(line).slice(Math.max(column - REACH, 0), column + REACH);
  let fingerprint = 0;
  for (const part of [around, original ?? source.textAt(location), replacement ?? description ?? '']) {
    fingerprint = Math.imul(fingerprint + 1, FNV_PRIME);
    for (let at = 0; at < Math.min(part.length, 2 * REACH); at++) {
      const code = part.charCodeAt(at);
      if (code > SPACE && code !== BYTE_ORDER_MARK) fingerprint = Math.imul(fingerprint ^ code, FNV_PRIME);
    }
  }
  return fingerprint;
}

/** Numbers the tests that findings name, and points their mutants at them. */
function listTests(findings: Finding[]): ReadReport['testFiles'] {
  const files = new Map<string, Map<string, string>>();
  let count = 0;
  function idOf({ file, name }: NamedTest): string {
    const ids = files.get(file) ?? new Map<string, string>();
    if (!ids.has(name)) files.set(file, ids.set(name, String(count++)));
    return ids.get(name)!;
  }
  for (const { mutant, tests } of findings) {
    if (tests?.killing?.length) mutant.killedBy = tests.killing.map(idOf);
    if (tests?.covering?.length) mutant.coveredBy = tests.covering.map(idOf);
  }
  const listed = (ids: Map<string, string>) => ({ tests: Array.from(ids, ([name, id]) => ({ id, name })) });
  return count > 0 ? Object.fromEntries(Array.from(files, ([file, ids]) => [file, listed(ids)])) : undefined;
}
