// Writes any number of reports, of any tools, as one in the report schema.
import { idMaker } from '../../mutants/identity.ts';
import { versionedKey } from '../read/assemble.ts';
import type { LoadedReport, ReadFile, ReadReport } from '../read/loaded.ts';

type TestFile = NonNullable<ReadReport['testFiles']>[string];

/** Unlike the shards of one run, these may disagree about a source, and number their tests alike. Nothing is dropped. */
export function schemaReport(reports: readonly LoadedReport[]): ReadReport {
  const { schemaVersion, thresholds } = reports[0]!.report;
  if (reports.length === 1) return reports[0]!.report;

  const files = new Map<string, ReadFile>();
  const testFiles = new Map<string, TestFile>();
  const taken = new Set<string>();
  const another = idMaker('');
  function unique(wanted: string): string {
    let id = wanted;
    while (taken.has(id)) id = another({ definition: wanted, fingerprint: 0 }, '', '');
    taken.add(id);
    return id;
  }

  for (const [index, { report }] of reports.entries()) {
    const apart = (id: string): string => `${index + 1}-${id}`;
    for (const [path, file] of Object.entries(report.files)) {
      const key = versionedKey(path, (each) => (files.get(each) ?? file).source === file.source);
      const mutants = file.mutants.map(({ id, coveredBy, killedBy, ...mutant }) => {
        return { id: unique(id), ...mutant, coveredBy: coveredBy?.map(apart), killedBy: killedBy?.map(apart) };
      });
      files.set(key, { ...file, mutants: [...(files.get(key)?.mutants ?? []), ...mutants] });
    }
    for (const [path, file] of Object.entries(report.testFiles ?? {})) {
      const tests = file.tests.map((test) => ({ ...test, id: apart(test.id) }));
      testFiles.set(path, { ...file, tests: [...(testFiles.get(path)?.tests ?? []), ...tests] });
    }
  }
  const framework = { name: [...new Set(reports.map(({ tool }) => tool))].join(' + ') };
  return {
    schemaVersion,
    thresholds,
    framework,
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
  };
}
