// The contract between a language, which puts all mutants into the source at once, and the engine.
import type { Mutant, Source } from './mutant.ts';

/** The number by which switched code and the runtime know a mutant. Slots count up from 0. */
export type Slot = number;

export interface SwitchedSource {
  /** Behaves as the original while no mutant is on, and as the edited source while one is. */
  text: string;
  /** Mutants that cannot be switched. The engine tries each as a real edit. */
  unswitched: Mutant[];
  /**
   * Mutants that carry a probe, and that leave out no call, assignment or other act of the original. Where the
   * probe saw the same value every time, such a mutant can differ only by not running a getter.
   */
  quiet: Mutant[];
  /**
   * Switched mutants whose real edit also takes away something that the switch leaves, such as an import. The engine
   * tries each as a real edit before it calls it undetected.
   */
  approximate?: Mutant[];
  /**
   * Sets of three or more mutants that each give another object in the same place, and do nothing else. With the first two
   * on together, that place gives a decoy of the original, and any use of the decoy hits the third.
   */
  kin?: Mutant[][];
  /**
   * Whether only a worker can switch this text. To any other process it is the original, so there the edit is made.
   * A child process of the tests that loads it adds the line `unswitched` to its notes.
   */
  workersOnly?: boolean;
}

/** Switches those mutants of `source` that have a slot, and leaves the others out. */
export interface Switcher {
  (source: Source, slots: ReadonlyMap<Mutant, Slot>): SwitchedSource;
  /** Is given all sources first, where a compiler has to see them together. It may set mutants aside as unviable. */
  prepare?(sources: readonly Source[], slots: ReadonlyMap<Mutant, Slot>): Promise<void>;
}
