// A report's cards: folded where they have one cause, with the most telling first. Runs in a browser too.
import { isUndetected, type Test } from '../mutants/verdict.ts';
import { type Change, changesOf } from '../reports/change.ts';
import type { Report } from '../reports/report.ts';
import { type CardFacts, commandsFor } from './card.ts';

export interface Card extends CardFacts {
  id: string;
  /** The mutant, its file, and the text for a code frame and a diff. */
  change: Change;
  /** The tests that reach it, as far as they are known. */
  tests: Test[];
  /** The others that have this one's cause. */
  folded: Card[];
  /** The id of the card that stands for this one. */
  foldedInto?: string;
  /** The first and the last line, those of the folded included. */
  lines: [number, number];
}

export interface Deck {
  /** One card for each cause among the survivors, the most telling first. */
  survivors: Card[];
  /** One card for each stretch of lines that no test reaches, the largest first. */
  untested: Card[];
  /** A card for every undetected mutant. */
  byId: Map<string, Card>;
}

/** A definition's second card tells less than another's first. */
const REPEAT_PENALTY = 8;

export function deckOf(report: Report): Deck {
  const tests = new Map(
    Object.entries(report.testFiles ?? {}).flatMap(([file, own]) =>
      own.tests.map(({ id, name }) => [id, { id, file, name }] as const),
    ),
  );
  const changes = changesOf(report).toSorted(
    (one, other) =>
      (one.file < other.file ? -1 : Number(one.file > other.file)) ||
      one.before.length - other.before.length ||
      other.original.length - one.original.length,
  );
  const deck: Deck = { survivors: [], untested: [], byId: new Map() };
  let stretch: Card | undefined;
  let cover: Card | undefined;
  for (const change of changes) {
    const { status } = change.mutant;
    if (status === 'Killed' || status === 'Timeout' || status === 'Survived') stretch = undefined;
    if (!isUndetected(status)) continue;
    const card = cardOf(change, tests);
    deck.byId.set(card.id, card);

    if (status === 'NoCoverage') {
      if (stretch && continues(stretch, card)) fold(stretch, card);
      else deck.untested.push((stretch = card));
      continue;
    }
    const lead = [cover, deck.survivors.at(-1)].find((each) => each && sharesCause(each, card));
    if (lead) fold(lead, card);
    else deck.survivors.push(card);
    if (!lead && card.covers) cover = card;
  }
  deck.untested.sort((one, other) => other.folded.length - one.folded.length);
  return { ...deck, survivors: ranked(deck.survivors) };
}

function cardOf(change: Change, tests: ReadonlyMap<string, Test>): Card {
  const { id, card, location, coveredBy = [] } = change.mutant;
  return {
    ...(card ?? plainFacts(change)),
    id,
    change,
    tests: coveredBy.flatMap((test) => tests.get(test) ?? []),
    folded: [],
    lines: [location.start.line, location.end.line],
  };
}

/** For a report that another tool wrote. */
function plainFacts({ mutant }: Change): CardFacts {
  const isReached = mutant.status === 'Survived';
  return {
    cause: isReached ? 'unknown' : 'unreached',
    headline: isReached ? 'no test notices this change' : 'no test reaches this code',
    changed: mutant.description ?? mutant.mutatorName,
    help: 'add a test that passes with the code as it is, and fails with the change',
    values: [],
    definition: '',
    weight: 0,
    commands: commandsFor(mutant.id, { operators: [] }),
  };
}

function holds({ change: outer }: Card, { change: inner }: Card): boolean {
  return outer.file === inner.file && outer.after.length <= inner.after.length;
}

function continues(stretch: Card, card: Card): boolean {
  return holds(stretch, card) || (stretch.change.file === card.change.file && stretch.definition === card.definition);
}

/** Nothing needs the code around it, or nothing checks the very value that both change. */
function sharesCause(lead: Card, card: Card): boolean {
  if (!holds(lead, card)) return false;
  const isSamePlace = lead.change.original.length === card.change.original.length;
  return (
    lead.covers === true ||
    (isSamePlace &&
      lead.cause === card.cause &&
      lead.cause !== 'unknown' &&
      (lead.cause === 'unchecked' || lead.headline === card.headline))
  );
}

function fold(lead: Card, card: Card): void {
  lead.folded.push(card);
  lead.lines[1] = Math.max(lead.lines[1], card.lines[1]);
  card.foldedInto = lead.id;
}

/** What many tests pass through unawares, and what stands for many mutants, says more. */
function ranked(cards: readonly Card[]): Card[] {
  const best = (one: { score: number }, other: { score: number }): number => other.score - one.score;
  const repeats = new Map<string, number>();
  return cards
    .map((card) => ({
      card,
      score: card.weight + 5 * Math.log2(1 + card.folded.length) + Math.log2(1 + card.tests.length),
    }))
    .toSorted(best)
    .map(({ card, score }) => {
      const key = `${card.change.file}\n${card.definition}`;
      const earlier = repeats.get(key) ?? 0;
      repeats.set(key, earlier + 1);
      return { card, score: score - REPEAT_PENALTY * earlier };
    })
    .toSorted(best)
    .map(({ card }) => card);
}
