// What Allele knows of the core library's functions.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Those that the compiler expands in place, so that the types of their arguments and results are known. */
const INLINED = words(`
  * *' + +' - -' / < <= = == > >= NaN? abs compare count dec dec' get identical? inc inc' infinite? max min neg? nil?
  nth num pos? quot reduced? rem zero?
`);
const ON_PRIMITIVES =
  /^(?:a(?:get|set|length|clone|map|reduce)|unchecked-.+|(?:boolean|byte|char|double|float|int|long|short|object)(?:s|-array)?)$/;

export function isInlined(name: string | undefined): boolean {
  return name !== undefined && (INLINED.has(name) || /^(?:unsigned-)?bit-/.test(name) || needsTypes(name));
}

/** Whether the function does something else, or fails, when a type is not known. */
export function needsTypes(name: string | undefined): boolean {
  return name !== undefined && ON_PRIMITIVES.test(name);
}

/** Whether a call's head is a method, a field or a constructor of the host. */
export function isHostCall(symbol: string): boolean {
  return /^\.[^.]|[^.]\.$|^(?:[^/]+\.)?[A-Z][^./]*\/./.test(symbol);
}

/** Functions that take a sequence last, and how many arguments they then have at least. With fewer, they transduce. */
export const SEQUENCE_LAST: Readonly<Record<string, number>> = {
  filter: 2,
  filterv: 2,
  remove: 2,
  keep: 2,
  map: 2,
  mapv: 2,
  take: 2,
  'take-last': 2,
  'take-nth': 2,
  'take-while': 2,
  drop: 2,
  'drop-last': 1,
  'drop-while': 2,
  cons: 2,
  interpose: 2,
  sort: 1,
  'sort-by': 2,
  distinct: 1,
  dedupe: 1,
};
