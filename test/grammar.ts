// For property tests that generate programs. `SEED` and `RUNS` in the environment widen the search.
import * as fc from 'fast-check';

export const SEED = Number(process.env.SEED ?? 1);

export const pick = (words) => fc.constantFrom(...words.split(' '));

/** A template whose holes are arbitraries. */
export const code = (strings, ...holes) => fc.tuple(...holes).map((parts) => String.raw({ raw: strings }, ...parts));
