// What the verdicts of a run rest on: the files that each unit took in, and the code that it ran.
import type { Mutant } from '../mutants/mutant.ts';
import type { Slot } from '../mutants/switching.ts';
import type { Status, Test } from '../mutants/verdict.ts';
import { packageFile } from '../package-files.ts';
import { relativePath } from '../slashes.ts';
import type { Baseline } from './baseline.ts';
import { isInside } from './scratch/copy.ts';
import type { Inputs, Observation, Trial } from './trial.ts';

/** Where Allele is installed differs from machine to machine. */
const OWN_RUNTIME = packageFile('dist/runtime');

/** What earlier runs have left, and where this one leaves its own trail. */
export interface Memory {
  /** Whether an earlier verdict stands. */
  isSettled(mutant: Mutant): boolean;
  /** Whether the unit is known to pass with this mutant. */
  isCleared(mutant: Mutant, unit: string): boolean;
  /** Whether a unit that need not run is known to reach the mutant. */
  wasReached(mutant: Mutant): boolean;
  /** What the last run found, whatever has changed since. It decides only what is tried first. */
  lastResult?(mutant: Mutant): { status?: Status; killedBy?: Pick<Test, 'file' | 'name'> };
  /** Whether the unit has to run at all. */
  needs(unit: string, files: readonly string[]): boolean;
  /** The mutants that take up a function's whole body. A hit on one shows that the function ran. */
  entries: ReadonlySet<Mutant>;
  trail: Trail;
}

export interface UnitTrail {
  /** Relative to the project. */
  inputs: Record<keyof Inputs, Set<string>>;
  /** Whether it started other processes, which may have read anything. */
  isOpaque: boolean;
  /** The entries that the baseline hit outside the tests, and those that it hit at all. */
  outside: Set<Mutant>;
  anywhere: Set<Mutant>;
  /** By source file: the entries that were hit only with one of its mutants on. */
  withMutants: Map<string, Set<Mutant>>;
}

/** The project's folder in the worker's copy, and its own; and the folder that holds all copies. */
interface Roots {
  copy: string;
  project: string;
  scratch: string;
}

export class Trail {
  /** The units that ran in workers. */
  readonly units = new Map<string, UnitTrail>();
  /** The unit that detected a mutant, and if one test did so alone, the entries that it hit. */
  readonly detections = new Map<Mutant, { unit: string; alone?: Mutant[] }>();
  /** Mutants that were tried in a fresh process, where nothing can be seen. */
  readonly unobserved = new Set<Mutant>();
  /** Known once the baseline has passed. */
  suite?: {
    units: readonly string[];
    unitFiles: ReadonlySet<string>;
    /** Those, and their set-up. */
    testFiles: readonly string[];
    /** The sources that a runner's main process reached. */
    reachedOutside: readonly string[];
    /** Whether some tests ran where nothing can be seen. */
    isOpaque: boolean;
  };
  #entries = new Map<Slot, Mutant>();
  #mutants = new Map<Slot, Mutant>();

  /** The entries whose hits this run can see. */
  get tracked(): Set<Mutant> {
    return new Set(this.#entries.values());
  }

  begin(slots: ReadonlyMap<Mutant, Slot>, entries: ReadonlySet<Mutant>): void {
    this.units.clear();
    this.#mutants = new Map([...slots].map(([mutant, slot]) => [slot, mutant]));
    this.#entries = new Map([...this.#mutants].filter(([, mutant]) => entries.has(mutant)));
  }

  /** A build's output hides which sources the tests load. */
  noteSuite({ units, testFiles, wholes, subjects, compilers }: Baseline, isBuilt: boolean): void {
    const isUnseen = subjects.some((subject) => subject.path === 'fresh') || wholes.some(({ isolated }) => !isolated);
    this.suite = {
      units: [...units.keys()],
      unitFiles: new Set([...units.values()].flatMap(({ files }) => files)),
      testFiles: [...testFiles],
      reachedOutside: wholes.flatMap(({ reached }) =>
        [...reached].flatMap((slot) => this.#mutants.get(slot)?.file ?? []),
      ),
      isOpaque: isBuilt || isUnseen || compilers.length > 0,
    };
  }

  entriesAt(slots: readonly Slot[]): Mutant[] {
    return slots.flatMap((slot) => this.#entries.get(slot) ?? []);
  }

  add(key: string, trial: Trial, { inputs, spans, reached, spawned }: Observation, roots: Roots): void {
    const unit = this.units.get(key) ?? newUnitTrail();
    this.units.set(key, unit);
    unit.isOpaque ||= spawned;
    for (const kind of inputs ? (['loaded', 'read', 'listed'] as const) : []) {
      for (const file of inputs![kind]) {
        const relative = inProject(file, roots, kind === 'loaded');
        // Which packages load on the way to a failure depends on the test that is tried. Lock files speak for those.
        const isByChance = trial.on.length > 0 && file.includes('node_modules');
        if (relative !== undefined && !isByChance) unit.inputs[kind].add(relative);
      }
    }
    for (const { test, recorded } of spans) {
      for (const entry of this.entriesAt(recorded?.reached ?? [])) {
        unit.anywhere.add(entry);
        if (test < 0) unit.outside.add(entry);
      }
    }
    const unusual = this.entriesAt(reached).filter((entry) => !unit.anywhere.has(entry));
    for (const file of unusual.length > 0 ? new Set(trial.on.map((slot) => this.#mutants.get(slot)!.file)) : []) {
      unit.withMutants.set(file, new Set([...(unit.withMutants.get(file) ?? []), ...unusual]));
    }
  }
}

function newUnitTrail(): UnitTrail {
  const inputs = { loaded: new Set<string>(), read: new Set<string>(), listed: new Set<string>() };
  return { inputs, isOpaque: false, outside: new Set(), anywhere: new Set(), withMutants: new Map() };
}

/** Of what lies outside the project, modules count, and whatever the tests reach by a relative path. */
function inProject(file: string, { copy, project, scratch }: Roots, isModule: boolean): string | undefined {
  if (isInside(OWN_RUNTIME, file)) return undefined;
  const from = isInside(scratch, file) ? copy : isModule || isInside(project, file) ? project : undefined;
  // A runner's caches and temporary files differ from run to run.
  if (
    from === undefined ||
    (from === copy && /[\\/](tmp[\\/]\d+|node_modules[\\/]\.(?!pnpm)[^\\/]+)([\\/]|$)/.test(file.slice(scratch.length)))
  )
    return undefined;
  return relativePath(from, file);
}
