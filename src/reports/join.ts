// Makes one report of several.
import type { Report, ReportedMutant } from './report.ts';

type TestFiles = NonNullable<Report['testFiles']>;

/** The first to have a mutant, a test file or any other field is believed. All must have the same text for a source. */
export function joinReports(reports: readonly Report[]): Report {
  const testFiles: TestFiles = {};
  const files = new Map<string, Report['files'][string]>();
  const seen = new Set<string>();
  for (const report of reports) {
    const rename = adoptTests(report.testFiles ?? {}, testFiles);
    for (const [file, result] of Object.entries(report.files)) {
      const further = result.mutants
        .filter(({ id }) => !seen.has(id))
        .map((mutant) => ({ ...mutant, coveredBy: rename(mutant.coveredBy), killedBy: rename(mutant.killedBy) }));
      const known = files.get(file) ?? { ...result, mutants: [] };
      if (further.length > 0) files.set(file, { ...known, mutants: [...known.mutants, ...further].toSorted(byPlace) });
      for (const { id } of further) seen.add(id);
    }
  }
  const inOrder = [...files].toSorted(([one], [other]) => (one < other ? -1 : 1));
  return { ...reports[0]!, files: Object.fromEntries(inOrder), testFiles };
}

/** An id tells a test's place in its file, which an edit changes. Gives the way from the old ids to the joined ones. */
function adoptTests(from: TestFiles, joined: TestFiles): (ids: string[] | undefined) => string[] | undefined {
  const renamed = new Map<string, string | undefined>();
  for (const [file, { tests }] of Object.entries(from)) {
    const current = (joined[file] ??= { tests }).tests;
    const names = new Map(current.map(({ id, name }) => [id, name]));
    const ids = new Map(current.map(({ id, name }) => [name, id]));
    for (const { id, name } of tests) renamed.set(id, names.get(id) === name ? id : ids.get(name));
  }
  if ([...renamed].every(([id, joinedId]) => id === joinedId)) return (ids) => ids;
  return (ids) => ids?.flatMap((id) => renamed.get(id) ?? []);
}

function byPlace({ location: one }: ReportedMutant, { location: other }: ReportedMutant): number {
  return one.start.line - other.start.line || one.start.column - other.start.column;
}
