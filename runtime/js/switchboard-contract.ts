// What switched JavaScript calls while the tests run.
import type { Type } from '../../src/engine/calls.ts';

/** One export of a source file. */
export interface Offered {
  file: string;
  name: string;
  parameters?: Type[];
  /** The members that the file declares private. */
  privates?: string[];
}

/**
 * Switched code finds this at `globalThis.__allele__`. Where that is missing, it requires `dist/runtime/preload.cjs`
 * by its absolute path, which exports it as `switchboard`. Where it can do neither, it throws: the baseline then
 * fails, and the file's mutants are tried as real edits.
 */
export interface Switchboard {
  /** Notes that a mutant's place was reached, and says whether that mutant is on. */
  hit(slot: number): boolean;
  /** Notes that, for the latest hit, the mutant would have given just what the original gave. */
  same(slot: number): void;
  /** Notes a call of the original function, which was the same as its mutant until then. */
  called(slot: number): void;
  /** Gives a stand-in for `value`, each use of which hits `alarm`. Only a worker is ever asked for one. */
  decoy?<Value extends object>(alarm: number, value: Value): Value;
  /** Notes a result and its operands, for cards. It is there only while they are wanted. */
  saw?: ((slot: number, result: unknown, left: unknown, right?: unknown) => void) | undefined;
  /** Notes the global scope in which a file runs. */
  enter?(scope: typeof globalThis): void;
  /** Takes an export for `allele suggest`, and gives what is to stand in its place. */
  offer?(offered: Offered, value: unknown, scope: typeof globalThis): unknown;
  /** Notes one turn of a loop. Like `hit`, it throws once the test has computed for too long. */
  turn(): void;
  /** Notes one turn of a loop that does nothing but test `condition`. It may throw, if that loop provably cannot end. */
  spin(condition: () => unknown, self?: unknown): void;
}
