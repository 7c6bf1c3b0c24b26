// Writes the arguments of a `call` rewrite so that the compiler picks the overload that its descriptor names.
import type { Rewrite } from '../../../mutants/rules.ts';
import type { JavaType } from '../facts.ts';

const PRIMITIVES: Readonly<Record<string, string>> = {
  B: 'byte',
  C: 'char',
  D: 'double',
  F: 'float',
  I: 'int',
  J: 'long',
  S: 'short',
  Z: 'boolean',
};
const LITERALS: [pattern: RegExp, type: string, box: string][] = [
  [/^(?:-?\d+|Integer\.M(?:AX|IN)_VALUE)$/, 'int', 'Integer'],
  [/^(?:-?\d+L|Long\.M(?:AX|IN)_VALUE)$/, 'long', 'Long'],
  [/^(?:true|false)$/, 'boolean', 'Boolean'],
];

export function typedArguments(
  { parameters: types, arguments: values }: Rewrite & { kind: 'call' },
  receiver: JavaType | undefined,
): string[] {
  return values.map((value, index) => (types[index] ? typed(value, nameOf(types[index]), receiver) : value));
}

/** Anything but a literal stays as it is: a cast would keep a generic method from inferring its types. */
function typed(value: string, type: string, receiver: JavaType | undefined): string {
  // In a generic class, the descriptor's Object may be a type variable, which takes no Object.
  if (value === 'null') return type === 'java.lang.Object' && receiver?.name.includes('<') ? value : `(${type}) null`;
  const [, own, box] = LITERALS.find(([pattern]) => pattern.test(value)) ?? [];
  if (own === undefined || own === type) return value;
  if (!Object.values(PRIMITIVES).includes(type)) return `${box}.valueOf(${value})`;
  // A long for an int is left for the compiler to refuse.
  if (own === 'long' && type !== 'float' && type !== 'double') return value;
  return type === 'long' && /\d$/.test(value) ? `${value}L` : `(${type}) ${value}`;
}

function nameOf(descriptor: string): string {
  if (descriptor.startsWith('[')) return `${nameOf(descriptor.slice(1))}[]`;
  return PRIMITIVES[descriptor] ?? descriptor.slice(1, -1).replaceAll(/[$/]/g, '.');
}
