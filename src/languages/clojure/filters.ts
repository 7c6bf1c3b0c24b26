// The reasons not to run a Clojure mutant.
import { headOf, type Item } from '../../edn/items.ts';
import type { Filter } from '../../mutants/filter.ts';
import { noise } from './noise.ts';
import { type ClojureSite, coreName, lineageOf } from './site.ts';

const isChoice = (site: ClojureSite | undefined): site is ClojureSite => /^if(?:-not)?$/.test(coreName(site) ?? '');

/** `(if (= 1 (count xs)) (first xs) (rand-nth xs))` */
function guardsRandNth(site: ClojureSite | undefined): boolean {
  if (!isChoice(site)) return false;
  const [test, , otherwise] = site.args;
  return headOf(test) === '=' && test!.items.some(({ text }) => text === '1') && headOf(otherwise) === 'rand-nth';
}

const isPool = ({ kind }: Pick<Item, 'kind'> | ClojureSite): boolean => kind === 'vector';

/** Those that clj-mutate has too. */
export const equivalences: readonly Filter<ClojureSite>[] = [
  {
    name: 'rand-comparison',
    reason: 'a random number is all but never equal to its bound',
    rejects: ({ parent }, { operator }) =>
      operator === 'clojure/comparison' && parent!.args.some((arg) => headOf(arg) === 'rand'),
  },
  {
    name: 'rand-nth-guard',
    reason: 'rand-nth of one item gives that item anyway',
    rejects: ({ parent }, { operator }) =>
      /^clojure\/(?:conditional|equality|constant)$/.test(operator) &&
      (guardsRandNth(parent) || (guardsRandNth(parent?.parent) && parent!.form === parent!.parent!.args[0])),
  },
  {
    name: 'rand-nth-pool',
    reason: 'no test can expect a particular pick',
    rejects(site, { operator }) {
      if (operator !== 'clojure/constant' || !site.parent || !isPool(site.parent)) return false;
      return coreName(lineageOf(site.parent).find((each) => !isPool(each))) === 'rand-nth';
    },
  },
  {
    name: 'subvec-boundary',
    reason: 'trimming a vector to the length that it has changes nothing',
    rejects({ parent }, { label }) {
      const choice = parent?.parent;
      if (label !== '> -> >=' || !isChoice(choice) || choice.args[0] !== parent!.form) return false;
      return headOf(parent!.args[0]) === 'count' && headOf(choice.args[1]) === 'subvec' && choice.args.length === 3;
    },
  },
];

export const filters: readonly Filter<ClojureSite>[] = [
  ...equivalences,
  ...noise,
  {
    name: 'compiler-warning',
    reason: 'it changes only what the compiler prints',
    rejects: ({ parent }) => coreName(parent) === 'set!' && /^\*warn-on-.+\*$/.test(parent!.args[0]?.text ?? ''),
  },
];
