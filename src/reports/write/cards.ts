// Writes cards for people.
import { CAUSES } from '../../cards/cause.ts';
import type { Card, Deck } from '../../cards/deck.ts';
import { type Change, namesOf, placeOf } from '../change.ts';
import { codeFrame } from './code-frame.ts';
import { changeLine } from './finding.ts';
import type { Style } from './style.ts';
import { counted, oneLine, printable } from './words.ts';

/** How many a run shows. */
const FIRST_CARDS = 5;
const FIRST_STRETCHES = 8;
const MOST_TESTS = 10;
const MOST_VALUES = 8;
const LABEL_WIDTH = 8;

/** The first few cards and how to see the rest, as paragraphs. A log also gets a line for each of the rest. */
export function firstCards({ survivors, untested, byId }: Deck, style: Style): string[][] {
  const cards = survivors.slice(0, FIRST_CARDS);
  const stretches = untested.slice(0, FIRST_STRETCHES);
  const more = [
    survivors.length > cards.length && counted(survivors.length - cards.length, 'more card'),
    untested.length > stretches.length && counted(untested.length - stretches.length, 'more untested place'),
  ].filter(Boolean);
  const rest = style.interactive ? [] : [...byId.values()].filter((card) => !cards.includes(card));
  return [
    ...cards.map((card) => cardLines(card, style, 'short')),
    untestedLines(stretches, style),
    rest.map(({ change }) => changeLine(change)),
    more.length > 0 ? [`${more.join(' and ')}: see them all with ${style.colors.bold('allele explain --all')}`] : [],
  ];
}

export function allCards({ survivors, untested }: Pick<Deck, 'survivors' | 'untested'>, style: Style): string[][] {
  return [...survivors.map((card) => cardLines(card, style, 'short')), untestedLines(untested, style)];
}

export function cardLines(card: Card, style: Style, length: 'short' | 'full' = 'full'): string[] {
  const { commands } = card;
  const row = rowsIn(style);
  return [
    title(card, style),
    `  ${style.colors.bold(printable(card.headline))}`,
    ...codeFrame(card.change, style),
    ...factLines(card, style, length),
    ...row('Suggest', [commands.suggest]),
    ...row('Recheck', [commands.recheck]),
    ...row('Ignore', [commands.ignore]),
  ];
}

/** What a card says between its code and its commands. */
export function factLines(card: Card, style: Style, length: 'short' | 'full'): string[] {
  const { folded, foldedInto } = card;
  const row = rowsIn(style);
  const values = card.values.map(({ code, seen }) => `${code}: ${seen.slice(0, MOST_VALUES).join(', ')}`);
  const isFull = length === 'full';
  const others = isFull
    ? folded.map((each) => changeLine(each.change))
    : [`${counted(folded.length, 'more mutant')} with the same cause`];

  return [
    ...row('Change', isFull ? [card.changed] : []),
    ...row('Cause', [CAUSES[card.cause]]),
    ...row('Tests', testLines(card, isFull ? MOST_TESTS : 1)),
    ...row('Values', values),
    ...row('Write', [card.help]),
    ...row('Also', folded.length > 0 ? others : foldedInto ? [`it has the same cause as ${foldedInto}`] : []),
  ];
}

function rowsIn({ colors }: Style): (label: string, texts: readonly string[]) => string[] {
  return (label, texts) =>
    texts.map((text, index) => `  ${colors.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH))} ${printable(text)}`);
}

/** For a mutant that has no card. */
export function settledLines(change: Change, style: Style): string[] {
  const { statusReason } = change.mutant;
  return [
    changeLine(change),
    ...codeFrame(change, style),
    ...(statusReason ? [`  ${oneLine(statusReason, 200)}`] : []),
  ];
}

function title({ change, cause }: Card, { interactive, colors }: Style): string {
  if (!interactive) return changeLine(change);
  const label = cause === 'unreached' ? colors.yellow('No coverage') : colors.red('Survived');
  const details = printable(`${change.mutant.mutatorName} · ${namesOf(change)}`);
  return `${colors.bold(label)} ${colors.cyan(printable(placeOf(change)))} ${colors.dim(details)}`;
}

/** A test in which the mutant is known to make a difference is the one that lacks an assertion, so it comes first. */
function testLines({ tests, evidence, cause, change }: Card, most: number): string[] {
  if (tests.length === 0) return change.mutant.static ? ['it runs outside the tests, as when its file loads'] : [];
  const [witness] = cause === 'unchecked' ? (evidence?.sightings ?? []) : [];
  const first = tests.filter(({ file, name }) => file === witness?.file && name === witness.test);
  const lines = [...new Set([...first, ...tests])]
    .slice(0, most)
    .map(({ file, name }) => `${file} > ${oneLine(name, 80)}`);
  if (tests.length > most) lines.push(`${lines.pop()}, and ${tests.length - most} more`);
  return lines;
}

function untestedLines(stretches: readonly Card[], { colors }: Style): string[] {
  const lines = stretches.map(({ change, lines: [first, last], headline, folded, id }) => {
    const place = printable(`${change.file}:${first}${last > first ? `-${last}` : ''}`);
    const details = printable(`${counted(folded.length + 1, 'mutant')} · ${id}`);
    return `  ${colors.cyan(place)} ${printable(headline)} ${colors.dim(`· ${details}`)}`;
  });
  return lines.length > 0 ? [colors.yellow(colors.bold('Lines not tested')), ...lines] : [];
}
