// Spares the engine the mutants on lines that another tool's coverage shows as not run.
import type { Settings } from '../config/settings.ts';
import { UserError } from '../errors.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Verdict } from '../mutants/verdict.ts';
import { positionsIn } from '../reports/positions.ts';
import { type LineCoverage, neverRan } from './lcov.ts';

const NOT_RUN: Verdict = { status: 'NoCoverage', reason: 'the LCOV file shows its line as not run' };

/** Gives none unless the settings ask for LCOV. These verdicts are another tool's word, so no snapshot keeps them. */
export async function verdictsFromLcov(
  settings: Settings,
  sources: readonly Source[],
  notify: (text: string) => void,
  signal = new AbortController().signal,
): Promise<Map<Mutant, Verdict>> {
  const { coverage, coverageCommand, reuseLcov, testCommand } = settings;
  if (coverage === 'off' || (coverageCommand === undefined && !reuseLcov)) return new Map();
  if (testCommand === undefined) {
    throw new UserError(
      '--coverage-command and --reuse-lcov need the --test-command whose tests they measure. Without one, leave them out: Allele measures coverage itself.',
    );
  }
  const { obtainCoverage } = await import('./obtain.ts');
  const lines = await obtainCoverage(settings, signal, notify).catch((error: unknown): LineCoverage => {
    if (signal.aborted) return new Map();
    throw error;
  });
  if (lines.size > 0 && !sources.some(({ file }) => lines.has(file)))
    notify(
      'The LCOV file has no lines for these sources, so it spares no mutant. Its paths must start at the project.',
    );
  return new Map(sources.flatMap((source) => mutantsNotRun(source, lines)).map((mutant) => [mutant, NOT_RUN]));
}

function mutantsNotRun({ file, text, mutants }: Source, coverage: LineCoverage): Mutant[] {
  const lines = coverage.get(file);
  if (!lines) return [];
  const { positionAt } = positionsIn(text);
  return mutants.filter(({ start, end }) => neverRan(lines, positionAt(start).line, positionAt(end).line));
}
