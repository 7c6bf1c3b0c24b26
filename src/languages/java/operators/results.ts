// The operator on what methods and lambdas return.
import { FITTING, type JavaChange, type JavaOperator } from '../change.ts';
import type { JavaType } from '../facts.ts';
import { Precedence } from '../fit.ts';
import { returnedBy } from '../roles.ts';
import { type JavaSite, textOf } from '../sites.ts';
import { isPrimitive, spelling, STRING, unboxed, zeroOf } from '../types.ts';

/** By the class of the result: the class and the method that give an empty one. */
const EMPTIES: Readonly<Record<string, [string, string]>> = {
  'java.util.Optional': ['java.util.Optional', 'empty'],
  'java.util.stream.Stream': ['java.util.stream.Stream', 'empty'],
  'java.lang.Iterable': ['java.util.Collections', 'emptyList'],
  'java.util.Collection': ['java.util.Collections', 'emptyList'],
  'java.util.List': ['java.util.Collections', 'emptyList'],
  'java.util.Set': ['java.util.Collections', 'emptySet'],
  'java.util.Map': ['java.util.Collections', 'emptyMap'],
};
const IS_EMPTY = /^[\w.]*\b(Optional|Stream|Collections|List|Set|Map)\.(<.*>)?(empty\w*|of)\(\)$/;

export const result: JavaOperator = {
  id: 'java/return',
  explanation: 'Returns true, false, 0, null or something empty. Tests miss it when they do not look at the result.',
  example: { before: 'return total;', after: 'return 0;' },
  changes(site) {
    const routine = returnedBy(site);
    const type = routine?.symbol?.returns;
    if (!type || site.variant === 'NULL_LITERAL' || type.name === 'java.lang.Void') return [];
    return defaultsOf(site, type, routine!.kind !== 'Method').map((change) => ({
      ...change,
      precedence: Precedence.primary,
    }));
  },
  words: ({ label, definition }) => ({
    changed: `returns ${label}`,
    headline: `no test tells this result of ${definition} from ${label}`,
    help: `assert the result in a case where it is not ${label}`,
  }),
};

function defaultsOf(site: JavaSite, type: JavaType, isInLambda: boolean): JavaChange[] {
  const literal = site.kind === 'Literal' ? site.name : undefined;
  // A variable's bound does not say what it is.
  const own = type.name.includes('.') && !type.name.startsWith('capture') ? type.classes[0] : undefined;
  const primitive = isPrimitive(type) || own ? unboxed(type) : '';
  if (primitive === 'boolean') {
    const values = [true, false].filter(
      (to) => literal !== String(to) && textOf(site).toLowerCase() !== `boolean.${to}`,
    );
    return values.map((to) => ({
      label: String(to),
      replacement: String(to),
      shape: isPrimitive(site.type) ? { kind: 'forced', to } : FITTING,
    }));
  }
  if (primitive) {
    const replacement = isPrimitive(type) && !isInLambda ? '0' : zeroOf(type)!;
    return /^(0|0\.0|\0)$/.test(literal ?? '') ? [] : [{ label: '0', replacement, shape: FITTING }];
  }
  if (own === STRING) return literal === '' ? [] : [{ label: '""', replacement: '""', shape: FITTING }];

  // Types may be inferred from what a lambda returns.
  const shape = isInLambda ? undefined : FITTING;
  const empty = own && Object.hasOwn(EMPTIES, own) ? EMPTIES[own] : undefined;
  if (!empty) return [{ label: 'null', replacement: 'null', shape }];
  const replacement = `${spelling(site.source.text, empty[0])}.${empty[1]}()`;
  return IS_EMPTY.test(textOf(site)) ? [] : [{ label: 'an empty one', replacement, shape }];
}
