// Spares the engine the mutants on lines that another tool's coverage shows as not run.
import type { Settings } from '../config/settings.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import type { Verdict } from '../mutants/verdict.ts';
import { positionsIn } from '../reports/positions.ts';
import { counted } from '../reports/write/words.ts';
import { type LineCoverage, neverRan } from './lcov.ts';

const NOT_RUN: Verdict = { status: 'NoCoverage', reason: 'the LCOV file shows its line as not run' };

/** Gives none unless the settings ask for LCOV. These verdicts are another tool's word, so no snapshot keeps them. */
export async function verdictsFromLcov(
  settings: Settings,
  sources: readonly Source[],
  notify: (text: string) => void,
  signal: AbortSignal = new AbortController().signal,
): Promise<Map<Mutant, Verdict>> {
  const { coverage, coverageCommand, reuseLcov, testCommand } = settings;
  if (coverage === 'off' || (coverageCommand === undefined && !reuseLcov)) return new Map();
  if (testCommand === undefined && coverageCommand === undefined) {
    notify('--reuse-lcov does nothing without a command of your own: Allele measures coverage itself.');
    return new Map();
  }
  const { obtainCoverage } = await import('./obtain.ts');
  const lines = await obtainCoverage(settings, signal, notify).catch((error: unknown): LineCoverage => {
    if (signal.aborted) return new Map();
    throw error;
  });
  const spared = sources.flatMap((source) => mutantsNotRun(source, lines));
  if (spared.length > 0) notify(`By the LCOV file, no test reaches ${counted(spared.length, 'mutant')}.`);
  else if (lines.size > 0 && !sources.some(({ file }) => lines.has(file)))
    notify(
      'The LCOV file has no lines for these sources, so it spares no mutant. Its paths must start at the project.',
    );
  return new Map(spared.map((mutant) => [mutant, NOT_RUN]));
}

function mutantsNotRun({ file, text, mutants }: Source, coverage: LineCoverage): Mutant[] {
  const lines = coverage.get(file);
  if (!lines) return [];
  const { positionAt } = positionsIn(text);
  const texts = text.split('\n');
  return mutants.filter(({ start, end, setAside }) => {
    const { line } = positionAt(start);
    return !setAside && neverRan(lines, line, positionAt(end).line) && !isShared(texts[line - 1]!);
  });
}

/** Istanbul counts a line by the statements that start on it, although an earlier one may have a part there too. */
function isShared(line: string): boolean {
  let depth = 0;
  for (const { 0: bracket, index } of line.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth < 0) return /\w/.test(line.slice(index));
  }
  return /^\s*case\b/.test(line);
}
