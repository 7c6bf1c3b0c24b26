// Checks the last report's verdicts by their definition: a real edit, and the plain test command.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from './config/settings.ts';
import { readSource } from './config/sources.ts';
import { audit } from './engine/audit.ts';
import { UserError } from './errors.ts';
import { isDetected, isUndetected } from './mutants/verdict.ts';
import { changesOf, type Change } from './reports/change.ts';
import type { Report } from './reports/report.ts';
import { loadReport, REPORT_FILE } from './reports/store.ts';
import { planTests } from './runners/index.ts';

export interface AuditOptions {
  /** How many verdicts to check. The default is all. */
  sample?: number;
  signal?: AbortSignal;
  onChecked?: (done: number, total: number) => void;
}

export interface Check {
  change: Change;
  outcome: 'passed' | 'failed' | 'hung';
  agrees: boolean;
}

/** Gives the checks that finished, and how many verdicts the report has. */
export async function auditProject(
  settings: Settings,
  { sample = Infinity, signal, onChecked }: AuditOptions,
): Promise<{ checks: Check[]; verdicts: number }> {
  const { root, timeoutFactor } = settings;
  const judged = changesOf(currentReport(root)).filter(
    ({ mutant }) => isDetected(mutant.status) || isUndetected(mutant.status),
  );
  if (judged.length === 0) throw new UserError(`${REPORT_FILE} has no verdict to check. Run Allele first.`);
  const plan = await planTests(settings, { mutated: judged.map(({ file }) => file), keepsAllTests: true });
  if (plan.runners.length === 0)
    throw new UserError('The project has no test runner, so there is nothing to check with.');

  const changes = takeSample(judged, sample);
  const edits = changes.map(({ file, before, replacement, after }) => ({ file, text: before + replacement + after }));
  let done = 0;
  onChecked?.(done, edits.length);
  const onOutcome = (): void => onChecked?.(++done, edits.length);
  const outcomes = await audit({ root, plan, edits, timeoutFactor, signal, onOutcome });

  const checks = changes.flatMap((change, index) => {
    const outcome = outcomes[index];
    return outcome ? [{ change, outcome, agrees: isDetected(change.mutant.status) === (outcome !== 'passed') }] : [];
  });
  return { checks, verdicts: judged.length };
}

function currentReport(root: string): Report {
  const report = loadReport(root);
  if (!report) throw new UserError(`${REPORT_FILE} is missing or damaged. Run Allele first.`);
  for (const [file, { source }] of Object.entries(report.files)) {
    const isInside = !path.isAbsolute(file) && !file.split(/[\\/]/).includes('..');
    if (!isInside) throw new UserError(`${REPORT_FILE} names ${file}, which is outside the project. Run Allele again.`);
    if (!fs.existsSync(path.join(root, file)) || readSource(root, file) !== source) {
      throw new UserError(`${file} has changed since the last report. Run Allele again, then audit.`);
    }
  }
  return report;
}

/** Half detected and half not, where there are enough of each. The same report always gives the same sample. */
function takeSample(changes: Change[], size: number): Change[] {
  if (size >= changes.length) return changes;
  const shuffled = changes
    .map((change) => ({ change, rank: createHash('sha256').update(change.mutant.id).digest().readUInt32BE() }))
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ change }) => change);
  const detected = shuffled.filter(({ mutant }) => isDetected(mutant.status));
  const undetected = shuffled.filter(({ mutant }) => isUndetected(mutant.status));
  const fromUndetected = undetected.slice(0, Math.max(Math.ceil(size / 2), size - detected.length));
  const taken = new Set([...fromUndetected, ...detected.slice(0, size - fromUndetected.length)]);
  return changes.filter((change) => taken.has(change));
}
