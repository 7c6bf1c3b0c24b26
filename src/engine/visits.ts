// Tries a mutant in one unit, in the way that is likely to cost least.
import type { Case, Reach } from './cases.ts';
import { rehearse } from './controls.ts';
import type { Finding } from './findings.ts';
import { hunt } from './hunt.ts';
import type { Killers } from './killers.ts';
import type { Lane } from './lane.ts';
import { settle } from './settle.ts';
import { cleanStart, survivorsStart, type WorkerSubject } from './subject.ts';

/** For so few mutants, shortcuts in a unit cost more than they save. */
const FEW_VISITS = 3;
/** A mutant that has been to so many units is likely to survive. */
const MANY_VISITS = 2;

export class Visits {
  readonly #killers: Killers;
  readonly #counts = new Map<WorkerSubject | Case, number>();
  /** The mutants that were seen to turn a test from its path. */
  readonly #diverting = new Set<Case>();

  constructor(killers: Killers) {
    this.#killers = killers;
  }

  /**
   * Whether a mutant has had enough runs of its own, and may go through this unit in groups. Those must leave every test
   * on its path, which is likely if the unit only loads the mutant, or if it has done so thus far.
   */
  mayPostpone(each: Case, { tests, isForced }: Reach): boolean {
    const isHarmless = tests.length === 0 || !this.#diverting.has(each);
    return isHarmless && !isForced && (this.#counts.get(each) ?? 0) >= MANY_VISITS;
  }

  /** `waiting` is how many more mutants are due in the same unit. */
  async pay(lane: Lane, each: Case, reach: Reach, waiting: number): Promise<Finding> {
    const finding = await this.#try(lane, each, reach, waiting);
    if (finding.kind === 'passed' && finding.diverts) this.#diverting.add(each);
    return finding;
  }

  async #try(lane: Lane, each: Case, reach: Reach, waiting: number): Promise<Finding> {
    const { subject } = reach;
    const [toUnit, byMutant] = [this.#count(subject), this.#count(each)];
    if (!subject.rehearsal && toUnit + waiting <= FEW_VISITS) return settle(lane, each, reach, 'all');

    await rehearse(lane, subject);
    const hasSurvived = lane.lab.job.memory?.lastResult?.(each.mutant).status === 'Survived';
    const isLikelySurvivor = byMutant > MANY_VISITS;
    const isHopeless = hasSurvived || (isLikelySurvivor && !this.#killers.hasKilledNear(each, subject));
    const ranked = (): number[] => (isHopeless ? [] : this.#killers.rank(each, reach, lane.controlled(subject)));
    const hunted = await hunt(lane, each, reach, ranked);
    if (hunted) return hunted;
    // Heavy tests are too dear to run twice.
    if (subject.heavy.size > 0 && reach.outside === 'never') return settle(lane, each, reach, cleanStart(subject));
    return settle(lane, each, reach, isLikelySurvivor ? survivorsStart(subject) : subject.floor);
  }

  #count(key: WorkerSubject | Case): number {
    return this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1).get(key)!;
  }
}
