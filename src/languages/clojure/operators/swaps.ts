// The operators that put one core function or macro in the place of another.
import type { Operator, Words } from '../../../mutants/operator.ts';
import { spell } from '../scope.ts';
import { type ClojureSite, coreName } from '../site.ts';

export type ClojureOperator = Operator<ClojureSite>;

type Swaps = Readonly<Record<string, string>>;

const ARROW = ' -> ';

/** Takes `a<>b` for both ways, and `a>b` for one, with spaces around each mark. */
function swapsOf(...pairs: string[]): Swaps {
  return Object.fromEntries(
    pairs.flatMap((pair) => {
      const [one, mark, other] = pair.split(' ') as [string, string, string];
      return mark === '<>'
        ? [
            [one, other],
            [other, one],
          ]
        : [[one, other]];
    }),
  );
}

function swapping(swaps: Swaps, help: string): Pick<ClojureOperator, 'changes' | 'words'> {
  return {
    changes(site) {
      const from = coreName(site);
      if (from === undefined || !Object.hasOwn(swaps, from)) return [];
      return [{ label: from + ARROW + swaps[from], replacement: spell(site.scope, swaps[from]!) }];
    },
    words({ label, definition }): Words {
      const [from, to] = label.split(ARROW);
      return {
        changed: `\`${to}\` in place of \`${from}\``,
        headline: `no test tells \`${from}\` in ${definition} from \`${to}\``,
        help,
      };
    },
  };
}

const ARITHMETIC = swapsOf('+ <> -', '* > /', 'inc <> dec');
const COMPARISON = swapsOf('> <> >=', '< <> <=');
const EQUALITY = swapsOf('= <> not=');
const MIN_MAX = swapsOf('min <> max');
const PREDICATE = swapsOf('pos? <> neg?', 'even? <> odd?', 'nil? <> some?');

export const arithmetic: ClojureOperator = {
  id: 'clojure/arithmetic',
  explanation: 'Swaps + with - and inc with dec, and makes * a /. Tests miss it when they use only 0 or 1.',
  example: { before: '(+ a b)', after: '(- a b)' },
  kinds: ['head'],
  ...swapping(ARITHMETIC, 'use numbers other than 0 and 1, and assert the exact result'),
};

export const comparison: ClojureOperator = {
  id: 'clojure/comparison',
  explanation: 'Moves the boundary of a comparison. Tests miss it when they never use equal values.',
  example: { before: '(< a b)', after: '(<= a b)' },
  kinds: ['head'],
  ...swapping(COMPARISON, 'test with both sides equal'),
};

export const equality: ClojureOperator = {
  id: 'clojure/equality',
  explanation: 'Swaps = with not=. Tests miss it when they do not check what follows from the answer.',
  example: { before: '(= a b)', after: '(not= a b)' },
  kinds: ['head'],
  ...swapping(EQUALITY, 'test with equal values and with different ones'),
};

export const conditional: ClojureOperator = {
  id: 'clojure/conditional',
  explanation: 'Swaps if with if-not, and when with when-not. Tests miss it when they cannot tell the branches apart.',
  example: { before: '(when a b)', after: '(when-not a b)' },
  kinds: ['head'],
  ...swapping(swapsOf('if <> if-not', 'when <> when-not'), 'take each branch, and assert what only that branch does'),
};

export const logic: ClojureOperator = {
  id: 'clojure/logic',
  explanation: 'Swaps and with or. Tests miss it when all operands agree.',
  example: { before: '(and a b)', after: '(or a b)' },
  kinds: ['head'],
  ...swapping(swapsOf('and <> or'), 'make one operand true and another false'),
};

export const coercion: ClojureOperator = {
  id: 'clojure/coercion',
  explanation: 'Swaps double with int. Tests miss it when they use only whole numbers.',
  example: { before: '(double a)', after: '(int a)' },
  kinds: ['head'],
  ...swapping(swapsOf('double <> int'), 'use a number with a fraction, and assert the exact result'),
};

export const minMax: ClojureOperator = {
  id: 'clojure/min-max',
  explanation: 'Swaps min with max. Tests miss it when the arguments are equal.',
  example: { before: '(min a b)', after: '(max a b)' },
  kinds: ['head'],
  ...swapping(MIN_MAX, 'use arguments that differ, and assert the result'),
};

export const predicate: ClojureOperator = {
  id: 'clojure/predicate',
  explanation:
    'Swaps pos? with neg?, even? with odd? and nil? with some?. Tests miss it when the answer goes unchecked.',
  example: { before: '(pos? a)', after: '(neg? a)' },
  kinds: ['head'],
  ...swapping(PREDICATE, 'use a value for which it holds and one for which it does not'),
};

export const functionValue: ClojureOperator = {
  id: 'clojure/function-value',
  explanation: 'Makes the same swaps where a function is passed as a value. Tests miss it when it is never applied.',
  example: { before: '(update m k inc)', after: '(update m k dec)' },
  kinds: ['symbol'],
  ...swapping(
    { ...ARITHMETIC, ...COMPARISON, ...EQUALITY, ...MIN_MAX, ...PREDICATE },
    'have the function applied to values for which the two differ, and assert the result',
  ),
};
