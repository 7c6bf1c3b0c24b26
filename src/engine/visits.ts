// Tries a mutant in one unit, in the way that is likely to cost least.
import type { Case, Reach } from './cases.ts';
import { rehearse } from './controls.ts';
import type { Finding } from './findings.ts';
import { hunt } from './hunt.ts';
import type { Killers } from './killers.ts';
import type { Lane } from './lane.ts';
import { settle } from './settle.ts';
import { survivorsStart, type WorkerSubject } from './subject.ts';

/** For so few mutants, shortcuts in a unit cost more than they save. */
const FEW_VISITS = 3;
/** A mutant that has been to so many units is likely to survive. */
const MANY_VISITS = 2;

export class Visits {
  readonly #killers: Killers;
  readonly #counts = new Map<WorkerSubject | Case, number>();

  constructor(killers: Killers) {
    this.#killers = killers;
  }

  /** Whether a mutant that this unit only loads has had enough runs of its own, and may go through it in groups. */
  mayPostpone(each: Case, { tests, isForced }: Reach): boolean {
    return tests.length === 0 && !isForced && (this.#counts.get(each) ?? 0) >= MANY_VISITS;
  }

  /** `waiting` is how many more mutants are due in the same unit. */
  async pay(lane: Lane, each: Case, reach: Reach, waiting: number): Promise<Finding> {
    const { subject } = reach;
    const [toUnit, byMutant] = [this.#count(subject), this.#count(each)];
    if (!subject.rehearsal && toUnit + waiting <= FEW_VISITS) return settle(lane, each, reach, 'all');

    await rehearse(lane, subject);
    const hunted = await hunt(lane, each, reach, () => this.#killers.rank(each, reach, lane.controlled(subject)));
    return hunted ?? settle(lane, each, reach, byMutant > MANY_VISITS ? survivorsStart(subject) : subject.floor);
  }

  #count(key: WorkerSubject | Case): number {
    return this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1).get(key)!;
  }
}
