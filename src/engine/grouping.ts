// Chooses which mutants are switched on together.
import type { Mutant } from '../mutants/mutant.ts';

export function overlap(one: Mutant, other: Mutant): boolean {
  return one.file === other.file && one.start < other.end && other.start < one.end;
}

/** Deals items into at least `count` groups like cards, so that neighbours, which are the likeliest to interact, part. */
export function deal<Item>(
  items: readonly Item[],
  count: number,
  canJoin: (one: Item, other: Item) => boolean,
): Item[][] {
  const groups: Item[][] = Array.from({ length: count }, () => []);
  for (const [index, item] of items.entries()) {
    const turn = index % count;
    const inTurn = [...groups.slice(turn), ...groups.slice(0, turn)];
    const home = inTurn.find((members) => members.every((member) => canJoin(member, item)));
    if (home) home.push(item);
    else groups.push([item]);
  }
  return groups.filter((members) => members.length > 0);
}

export function halves<Item>(items: readonly Item[]): Item[][] {
  return [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
}
