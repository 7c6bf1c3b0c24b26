// The one result of a run, in the form of mutation-testing-report-schema.
import type { FileResult, MutantResult, MutationTestResult } from 'mutation-testing-report-schema/api';
import { type CardFacts, writeCard } from '../cards/card.ts';
import type { Settings } from '../config/settings.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import { isDetected, isUndetected, type Test, type Verdict } from '../mutants/verdict.ts';
import { version } from '../version.ts';
import { positionsIn, type Positions } from './positions.ts';

export interface Report extends MutationTestResult {
  files: Record<string, Omit<FileResult, 'mutants'> & { mutants: ReportedMutant[] }>;
}

export interface ReportedMutant extends MutantResult, Pick<Mutant, 'definitionHash' | 'shortId'> {
  /** Only for an undetected mutant. The schema lets a tool add fields. */
  card?: CardFacts;
}

export interface Findings {
  sources: readonly Source[];
  /** A mutant that is missing here, and is not set aside, is Pending. */
  verdicts?: ReadonlyMap<Mutant, Verdict>;
  tests?: readonly Test[];
}

/** Viewers colour a score by these. They play no part in the exit status. */
export const THRESHOLDS = { high: 80, low: 60 };

const LANGUAGE_BY_EXTENSION: [RegExp, string][] = [
  [/\.[cm]?tsx?$/, 'typescript'],
  [/\.[cm]?jsx?$/, 'javascript'],
  [/\.clj[cs]?$/, 'clojure'],
];

export function buildReport(settings: Settings, { sources, verdicts, tests = [] }: Findings): Report {
  const { root, operators, timeoutFactor, runner, scoreBands } = settings;
  const reportFile = ({ file, text, mutants }: Source): FileResult => {
    const positions = positionsIn(text);
    const reported = (mutant: Mutant): ReportedMutant => {
      const verdict = mutant.setAside ?? verdicts?.get(mutant);
      const plain = reportMutant(mutant, verdict, positions);
      if (!verdict || !isUndetected(verdict.status)) return plain;
      const card = writeCard(mutant, text.slice(mutant.start, mutant.end), verdict, settings);
      return { ...plain, description: card.headline, card };
    };
    return {
      language: highlightingOf(file),
      source: text,
      mutants: mutants.map(reported),
    };
  };
  return {
    schemaVersion: '2',
    framework: { name: 'Allele', version },
    projectRoot: root,
    config: { operators, timeoutFactor, runner, mutationWarning: settings.mutationWarning },
    thresholds: { high: scoreBands?.high ?? THRESHOLDS.high, low: scoreBands?.low ?? THRESHOLDS.low },
    files: Object.fromEntries(
      sources.filter(({ mutants }) => mutants.length > 0).map((source) => [source.file, reportFile(source)]),
    ),
    testFiles: reportTests(tests),
  };
}

export function mutantsOf(report: Report): ReportedMutant[] {
  return Object.values(report.files).flatMap((file) => file.mutants);
}

export function hasVerdicts(report: Report): boolean {
  return mutantsOf(report).some(({ status }) => isDetected(status) || isUndetected(status));
}

export function reportMutant(mutant: Mutant, verdict: Verdict | undefined, { positionAt }: Positions): ReportedMutant {
  return {
    id: mutant.id,
    mutatorName: mutant.mutatorName,
    location: { start: positionAt(mutant.start), end: positionAt(mutant.end) },
    replacement: mutant.replacement,
    ...statusOf(mutant, verdict),
    static: verdict?.static,
    coveredBy: verdict?.coveredBy?.map((test) => test.id),
    killedBy: verdict?.killedBy && [verdict.killedBy.id],
    definitionHash: mutant.definitionHash,
    shortId: mutant.shortId,
  };
}

function statusOf({ optional }: Mutant, verdict: Verdict | undefined): Pick<ReportedMutant, 'status' | 'statusReason'> {
  const { status = 'Pending', reason } = verdict ?? {};
  if (!optional || !(isDetected(status) || isUndetected(status))) return { status, statusReason: reason };
  return { status: 'Ignored', statusReason: `optional: ${status}, and outside the score since ${optional}` };
}

function reportTests(tests: readonly Test[]): Report['testFiles'] {
  const testFiles: Report['testFiles'] = {};
  for (const { id, file, name } of tests) (testFiles[file] ??= { tests: [] }).tests.push({ id, name });
  return testFiles;
}

/** The name by which viewers choose a highlighter. For most languages the extension will do. */
export function highlightingOf(file: string): string {
  return LANGUAGE_BY_EXTENSION.find(([pattern]) => pattern.test(file))?.[1] ?? file.slice(file.lastIndexOf('.') + 1);
}
