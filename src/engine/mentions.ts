// Coverage cannot say which tests use a value that is made while a module loads. Those that run code which names it may.
import { memoize } from '../memoize.ts';
import type { Test } from '../mutants/verdict.ts';
import { type Case, isOnlyStatic } from './cases.ts';

export const WORD = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const PART = /\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}(?!\p{Ll})/gu;
/** Code that more tests reach than this says little about any of them. */
const MOST_TESTS = 300;
const NOBODY: ReadonlyMap<Test, number> = new Map();

export const nameOf = ({ mutant }: Case): string => mutant.definition.match(WORD)?.at(-1) ?? '';

/** The tests whose names have all the words of a static mutant's definition, as "a border's radius" has `borderRadius`'s. */
export function namesakesOfStatics(tests: readonly Test[]): (each: Case) => readonly Test[] {
  const names = tests.map(({ name }) => name.toLowerCase());
  const testsNaming = memoize((definition: string) => {
    const words = definition.match(PART)?.map((part) => part.toLowerCase());
    return words ? tests.filter((_, at) => words.every((word) => names[at]!.includes(word))) : [];
  });
  return (each) => (each.reaches.some(({ outside }) => outside === 'differing') ? testsNaming(nameOf(each)) : []);
}

/** For a static mutant, gives each such test a weight. Each piece of code that names it hands out a weight of 1. */
export function usersOfStatics(cases: readonly Case[]): (each: Case) => ReadonlyMap<Test, number> {
  const statics = new Set(cases.filter(isOnlyStatic));
  const users = new Map([...statics].map((each) => [nameOf(each), new Map<Test, number>()]));
  for (const { mutant, source, reaches } of users.size > 0 ? cases : []) {
    const count = reaches.reduce((sum, { tests }) => sum + tests.length, 0);
    if (count === 0 || count > MOST_TESTS) continue;
    for (const word of new Set(source.text.slice(mutant.start, mutant.end).match(WORD))) {
      const weights = users.get(word);
      for (const { subject, tests } of weights ? reaches : []) {
        for (const test of tests)
          weights!.set(subject.tests[test]!, (weights!.get(subject.tests[test]!) ?? 0) + 1 / count);
      }
    }
  }
  return (each) => (statics.has(each) ? users.get(nameOf(each))! : NOBODY);
}
