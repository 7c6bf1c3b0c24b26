// Has the original code show the values that cards cite. Overloads promote numbers just as the operators do.
import type { JavaSite } from '../sites.ts';
import { isNumber, isPrimitive, unboxed } from '../types.ts';

const SUMS = { plus: '+', minus: '-', times: '*', over: '/', modulo: '%' };
const TESTS = { equal: '==', unequal: '!=', less: '<', notMore: '<=', more: '>', notLess: '>=' };
const OPERATIONS = { ...SUMS, ...TESTS };

export type Watch = keyof typeof OPERATIONS | 'tested';

export const show = (values: string): string => `if (COUNTS && WANTED[slot]) show(slot, ${values});`;

/** Boxing has methods of its own, so that the hooks stay small. */
export const SHOWERS = [
  'boolean',
  'boolean long long',
  'boolean double double',
  'long long long',
  'double double double',
]
  .map((signature) => {
    const types = signature.split(' ');
    const [parameters, values] = [types.map((type, at) => `${type} v${at}`), types.map((_, at) => `v${at}`)];
    return `static void show(int slot, ${parameters.join(', ')}) { SAW.accept(new java.lang.Object[] {slot, ${values.join(', ')}}); }`;
  })
  .join('\n');

const overloads = (name: string, operator: string): string =>
  (name in SUMS ? ['int', 'long', 'double'] : ['long', 'double'])
    .map((type) => {
      const result = name in SUMS ? type : 'boolean';
      return `static ${result} ${name}(int slot, ${type} a, ${type} b) { ${result} value = a ${operator} b; ${show('value, a, b')} return value; }`;
    })
    .join('\n');

export const WATCHES = {
  ...Object.fromEntries(Object.entries(OPERATIONS).map(([name, operator]) => [name, overloads(name, operator)])),
  tested: `static boolean tested(int slot, boolean value) { ${show('value')} return value; }`,
} as Record<Watch, string>;

/** The method that works out the site's operation, where one surely gives the same. */
export function watchFor({ kind, operator, children, isConstant }: JavaSite): Watch | undefined {
  // As an argument, a choice takes its type from the parameter. Two boxes are compared as objects.
  const isPlain = (each: JavaSite): boolean =>
    isNumber(each.type) &&
    unboxed(each.type) !== 'float' &&
    !/^(?:Conditional|Switch)Expression$/.test(each.kind) &&
    (isPrimitive(each.type) || each.kind === 'Identifier');
  if (kind !== 'Binary' || isConstant || !children.every(isPlain) || !children.some(({ type }) => isPrimitive(type)))
    return undefined;
  return (Object.keys(OPERATIONS) as (keyof typeof OPERATIONS)[]).find((name) => OPERATIONS[name] === operator);
}
