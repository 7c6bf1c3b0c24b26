// The operators on numbers.
import { type JavaChange, type JavaOperator, SAME_TYPE } from '../change.ts';
import { operand, Precedence, precedenceOf, withOperator } from '../fit.ts';
import { onlyReads } from '../flow.ts';
import { isInConstantVariable } from '../roles.ts';
import { type JavaSite, textOf } from '../sites.ts';
import { isNumber, unboxed } from '../types.ts';

const ARITHMETIC: Readonly<Record<string, string>> = { '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' };
const BITWISE: Readonly<Record<string, string>> = { '&': '|', '|': '&', '^': '&', '<<': '>>', '>>': '<<', '>>>': '<<' };

/** Without the `=` of a compound assignment. */
const operationOf = ({ kind, operator = '' }: JavaSite): string =>
  kind === 'Binary' ? operator : operator.slice(0, -1);

/** Only types tell a sum from the joining of strings. */
const computes = (site: JavaSite): boolean => unboxed(site.type) !== '' && !isInConstantVariable(site);

function swaps(site: JavaSite, table: Readonly<Record<string, string>>): JavaChange[] {
  const to = table[operationOf(site)];
  if (!to || !computes(site)) return [];
  return [{ ...withOperator(site, site.kind === 'Binary' ? to : `${to}=`), shape: SAME_TYPE }];
}

/** An operand, with a cast if it has not the type of the whole, which chooses overloads and decides what overflows. */
function promoted(part: JavaSite, type: string): Pick<JavaChange, 'replacement' | 'precedence'> {
  if (part.type?.name === type) return { replacement: textOf(part), precedence: precedenceOf(part) };
  return { replacement: `(${type}) ${operand(part, Precedence.unary)}`, precedence: Precedence.unary };
}

export const arithmetic: JavaOperator = {
  id: 'java/arithmetic',
  explanation: 'Swaps + with - and * with /, and makes % a *. Tests miss it when they use only 0 and 1.',
  example: { before: 'a + b', after: 'a - b' },
  kinds: ['Binary', 'CompoundAssignment'],
  changes: (site) => swaps(site, ARITHMETIC),
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks the result of this sum in ${definition}`,
    help: 'use operands other than 0 and 1, and assert the exact result',
  }),
};

export const bitwise: JavaOperator = {
  id: 'java/bitwise',
  explanation: 'Swaps & with | and << with >>. Tests miss it when both operands have the same bits.',
  example: { before: 'a & b', after: 'a | b' },
  kinds: ['Binary', 'CompoundAssignment'],
  changes: (site) => swaps(site, BITWISE),
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks these bits in ${definition}`,
    help: 'use operands whose bits differ, and assert the exact result',
  }),
};

export const increment: JavaOperator = {
  id: 'java/increment',
  explanation: 'Swaps ++ with --. Tests miss it when they never read the counter.',
  example: { before: 'a++', after: 'a--' },
  kinds: ['Unary'],
  changes(site) {
    const to = { '++': '--', '--': '++' }[site.operator!];
    return to ? [{ ...withOperator(site, to), shape: SAME_TYPE }] : [];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks this count in ${definition}`,
    help: 'assert on a value that depends on the variable afterwards',
  }),
};

export const sign: JavaOperator = {
  id: 'java/sign',
  explanation: 'Removes a minus sign. Tests miss it when the value is 0, or only its size is checked.',
  example: { before: '-a', after: 'a' },
  kinds: ['Unary'],
  changes: (site) =>
    site.operator === '-' && computes(site)
      ? [
          {
            label: '- removed',
            ...promoted(site.children[0]!, site.type!.name),
            shape: SAME_TYPE,
            keeps: site.children,
          },
        ]
      : [],
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks this sign in ${definition}`,
    help: 'use a value other than 0, and assert the exact result',
  }),
};

export const operandAlone: JavaOperator = {
  id: 'java/operand',
  tier: 'stronger',
  explanation:
    'Replaces an arithmetic operation by its first operand, and by its second. Tests miss it when the other changes nothing.',
  example: { before: 'a + b', after: 'a' },
  kinds: ['Binary', 'CompoundAssignment'],
  changes(site) {
    if (!(operationOf(site) in ARITHMETIC) || !isNumber(site.type) || !computes(site)) return [];
    const [target] = site.children as [JavaSite];
    return site.children.flatMap((part, index): JavaChange[] => {
      const change = { label: index === 0 ? 'first operand' : 'second operand', shape: SAME_TYPE };
      const alone = promoted(part, unboxed(site.type));
      if (site.kind === 'Binary') return [{ ...change, ...alone, keeps: [part], isConstant: part.isConstant }];
      if (part === target && !onlyReads(target)) return [];
      return [
        {
          ...change,
          replacement: `${textOf(target)} = ${part === target ? textOf(part) : alone.replacement}`,
          keeps: [target, part],
        },
      ];
    });
  },
  words: ({ label, definition }) => ({
    changed: `only the ${label}`,
    headline: `no test needs more than the ${label} of this operation in ${definition}`,
    help: 'use operands that both change the result, and assert it exactly',
  }),
};
