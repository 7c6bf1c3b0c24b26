// Works out PIT's edits from their lines and operators alone.
import { memoize } from '../../../../memoize.ts';
import type { SourceFile } from '../../source-file.ts';
import type { Edit } from '../../tokens.ts';
import { sitesIn, type Site } from './java-sites.ts';
import { editsAt } from './operators.ts';
import { isInLambda, type Mutation } from './xml.ts';

/** Lines that expressions join, and the sites on them in the order of their bytecode. */
interface Stretch {
  lines: [number, number];
  sites: Site[];
}

export interface Derived {
  /** Where the mutant is, for all that its line number says. */
  lines: [number, number];
  edit?: Edit;
}

/**
 * Only one reading fits where a stretch has as many places for an operator as PIT made mutants there with it: then
 * the nth mutant in the bytecode is the nth place.
 */
export function derive(source: SourceFile, mutations: Mutation[]): Map<Mutation, Derived> {
  const sites = source.path.endsWith('.java') ? parsed(source) : [];
  const byLine = [false, true].map((inLambda) => stretchesOf(sites.filter((site) => site.inLambda === inLambda)));
  const stretchOf = (mutation: Mutation): Stretch =>
    byLine[Number(isInLambda(mutation))]!.get(mutation.lineNumber) ?? {
      lines: [mutation.lineNumber, mutation.lineNumber],
      sites: [],
    };

  const likeOnes = memoize((): Mutation[] => []);
  const groups = new Set<Mutation[]>();
  for (const mutation of mutations.toSorted((a, b) => (a.indexes[0] ?? 0) - (b.indexes[0] ?? 0))) {
    const { mutatedClass, mutatedMethod, methodDescription, mutator, description } = mutation;
    // Each of these has every operand type or step in its description, and the source shows neither.
    const what = description.replace(/^Replaced (integer|long|float|double) |^Changed increment.*/, '');
    const key = [mutatedClass, mutatedMethod, methodDescription, mutator, what, stretchOf(mutation).lines].join('\0');
    likeOnes(key).push(mutation);
    groups.add(likeOnes(key));
  }

  const derived = new Map<Mutation, Derived>();
  for (const group of groups) {
    const { lines, sites: here } = stretchOf(group[0]!);
    const edits = editsAt(here, source.text, group[0]!);
    const fits = edits.length === group.length;
    group.forEach((mutation, index) => derived.set(mutation, { lines, edit: fits ? edits[index] : undefined }));
  }
  return derived;
}

function parsed(source: SourceFile): Site[] {
  try {
    return sitesIn(source);
  } catch (error) {
    // Code nested more deeply than the stack allows.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

function stretchesOf(sites: Site[]): Map<number, Stretch> {
  const byLine = new Map<number, Stretch>();
  let stretch: Stretch = { lines: [0, 0], sites: [] };
  for (const [first, last] of sites.map(({ lines }) => lines).sort((a, b) => a[0] - b[0])) {
    if (first > stretch.lines[1]) stretch = { lines: [first, first - 1], sites: [] };
    while (stretch.lines[1] < last) byLine.set(++stretch.lines[1], stretch);
  }
  for (const site of sites) byLine.get(site.lines[0])!.sites.push(site);
  return byLine;
}
