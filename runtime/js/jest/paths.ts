// Paths in the scratch copy, and their twins in the project itself.
import { variables } from '../environment.ts';

export const copy = process.env[variables.copy]!;
export const original = process.env[variables.original]!;

const inPattern = (folder: string): string => folder.replaceAll('\\', '\\\\');

/** Moves every path and pattern in some settings from the copy to the project. */
export function atOriginal<Value>(value: Value): Value {
  const move = (text: string): string =>
    text.includes(copy) ? text.split(copy).join(original) : text.split(inPattern(copy)).join(inPattern(original));
  const walk = (each: unknown): unknown => {
    if (typeof each === 'string') return move(each);
    if (Array.isArray(each)) return each.map(walk);
    const isPlain = each && Object.getPrototypeOf(each) === Object.prototype;
    return isPlain ? Object.fromEntries(Object.entries(each).map(([key, inner]) => [key, walk(inner)])) : each;
  };
  return walk(value) as Value;
}
