// The mutants that have no verdict yet, and what has been found about them.
import type { Test, Verdict } from '../mutants/verdict.ts';
import { type Case, withCoverage } from './cases.ts';
import type { Finding } from './findings.ts';
import type { Job } from './job.ts';
import { Killers } from './killers.ts';

export type RecordVerdict = (each: Case, verdict: Verdict) => void;

export class Docket {
  readonly open: Set<Case>;
  readonly killers: Killers;
  readonly #killedBy = new Map<Case, Test>();
  readonly #record: RecordVerdict;
  readonly #job: Job;

  constructor(cases: readonly Case[], record: RecordVerdict, job: Job) {
    this.open = new Set(cases);
    this.killers = new Killers(cases, job.memory);
    this.#record = record;
    this.#job = job;
  }

  /** A mutant that has become moot leaves here, with no verdict. */
  isOpen(each: Case): boolean {
    if (this.#job.isMoot?.(each.mutant)) this.open.delete(each);
    return this.open.has(each);
  }

  report(each: Case, finding: Finding): void {
    if (finding.kind === 'untrusted') this.#close(each, { status: 'RuntimeError', reason: finding.reason });
    if (finding.kind !== 'detected') return;
    // A plugin can write what is no program, and that says nothing about the tests.
    if (finding.uncompiled && each.mutant.pluginEdit)
      return this.#close(each, { status: 'CompileError', reason: `unviable: ${finding.verdict.reason}` });
    const { subject, alone } = finding;
    const trail = this.#job.memory?.trail;
    if (subject && this.open.has(each))
      trail?.detections.set(each.mutant, { unit: subject.key, alone: alone && trail.entriesAt(alone) });
    this.#close(each, finding.verdict);
    const { killedBy } = finding.verdict;
    if (!killedBy) return;
    this.killers.add(each, killedBy);
    this.#killedBy.set(each, killedBy);
  }

  /** For a mutant that has been through all of its tests. */
  closeUndetected(each: Case): void {
    const [flaky] = flakyTestsOf(each);
    if (flaky) {
      const reason = `only the flaky test "${flaky.name}" in ${flaky.file} could detect it`;
      this.#close(each, { status: 'RuntimeError', reason });
      return;
    }
    const isReached = each.reaches.length + each.fresh.length > 0 || this.#job.memory?.wasReached(each.mutant);
    this.#close(each, { status: isReached ? 'Survived' : 'NoCoverage' });
  }

  /** The mutants whose killer was later found to be flaky. */
  revoked(): Case[] {
    return [...this.#killedBy].filter(([each, test]) => flakyTestsOf(each).includes(test)).map(([each]) => each);
  }

  #close(each: Case, verdict: Verdict): void {
    if (this.open.delete(each)) this.#record(each, withCoverage(each, verdict));
  }
}

function flakyTestsOf({ reaches }: Case): Test[] {
  return reaches.flatMap(({ subject, tests, outside }) =>
    [...subject.flaky]
      .filter((test) => outside !== 'never' || tests.includes(test))
      .map((test) => subject.tests[test]!),
  );
}
