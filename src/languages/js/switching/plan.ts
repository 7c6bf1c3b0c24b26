// Decides where each mutant is switched, and which ones cannot be.
import type { Mutant, Source } from '../../../mutants/mutant.ts';
import type { Slot } from '../../../mutants/switching.ts';
import { closest, type JsSite } from '../sites.ts';
import type { Branch } from './draft.ts';
import { sharesLeftOperand } from './expressions.ts';
import { placeFor } from './places.ts';
import { isSelfContained } from './self-contained.ts';

/** Each conditional adds levels to the syntax tree, and the project's own tools parse that by recursion. */
const MAX_NESTED_PLACES = 100;
/** The edited copies may take this many characters for each one of the file, after a free allowance. */
const COPY_FACTOR = 10;
const COPY_ALLOWANCE = 100_000;

export function planBranches(source: Source, sites: readonly JsSite[], slots: ReadonlyMap<Mutant, Slot>): Branch[] {
  const byStart = sites.toSorted((a, b) => a.start - b.start);
  const branches = source.mutants.flatMap((mutant) => {
    const slot = slots.get(mutant);
    const site = slot === undefined ? undefined : smallestHolder(byStart, mutant);
    const place = site && placeFor(site, mutant);
    if (place && mutant.pluginEdit && !isSelfContained(place, mutant)) return [];
    return slot !== undefined && site && place ? [{ mutant, slot, site, place }] : [];
  });
  return withinSize(withinDepth(sites, branches), COPY_ALLOWANCE + COPY_FACTOR * source.text.length);
}

function smallestHolder(byStart: readonly JsSite[], { start, end }: Mutant): JsSite | undefined {
  let [low, high] = [0, byStart.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((byStart[middle]?.start ?? Infinity) <= start) low = middle + 1;
    else high = middle;
  }
  return closest(byStart[low - 1], (site) => site.start <= start && end <= site.end);
}

function withinDepth(sites: readonly JsSite[], branches: readonly Branch[]): Branch[] {
  const places = new Set(branches.map(({ place }) => place));
  const depths = new Map<JsSite | undefined, number>();
  for (const site of sites) {
    if (places.has(site)) depths.set(site, 1 + (depths.get(closest(site.parent, (outer) => places.has(outer))) ?? 0));
  }
  return branches.filter(({ place }) => (depths.get(place) ?? 0) <= MAX_NESTED_PLACES);
}

/** Gives up the longest copies first. */
function withinSize(branches: readonly Branch[], budget: number): Branch[] {
  const costs = branches.map((branch) => ({ branch, length: copyLength(branch) }));
  let left = budget;
  const affordable = costs.toSorted((a, b) => a.length - b.length).filter(({ length }) => (left -= length) >= 0);
  const kept = new Set(affordable.map(({ branch }) => branch));
  return branches.filter((branch) => kept.has(branch));
}

function copyLength(branch: Branch): number {
  const { mutant, place } = branch;
  const shared = 'left' in place.node && sharesLeftOperand(branch) ? place.node.left.end - place.start : 0;
  return place.end - place.start - (mutant.end - mutant.start) + mutant.replacement.length - shared;
}
