// Writes what `allele suggest` has proven.
import type { Card } from '../../cards/deck.ts';
import type { Suggestions } from '../../suggest/suggest.ts';
import { placeOf } from '../change.ts';
import { changeLine } from './finding.ts';
import type { Style } from './style.ts';
import { paragraphs } from './text.ts';
import { counted, printable } from './words.ts';

const MOST_MISSED = 5;

export function suggestionsText(
  { tests, files, missed, settled }: Suggestions,
  isWritten: boolean,
  { colors }: Style,
): string {
  const about = ({ id, change, headline }: Card): string => printable(`${id} at ${placeOf(change)}: ${headline}`);
  const code = (text: string): string[] =>
    text.split('\n').map((line) => `${/^\s/.test(text) ? '' : '  '}${line.replace(/[^\t]+/g, printable)}`.trimEnd());
  const blocks = [...files].flatMap(([file, { preamble, before }]) => [
    [colors.bold(`${printable(file)}${before === undefined ? ' (new)' : ''}`), ...(preamble ? code(preamble) : [])],
    ...tests
      .filter((test) => test.file === file)
      .map((test) => [...test.kills.map((card) => colors.green(`  Kills ${about(card)}`)), ...code(test.code)]),
  ]);
  const killed = tests.flatMap(({ kills }) => kills);
  const unproven = missed.slice(0, MOST_MISSED).map((card) => `  ${about(card)}`);
  if (missed.length > MOST_MISSED) unproven.push(`  and ${missed.length - MOST_MISSED} more`);

  return paragraphs([
    ...blocks,
    settled.map((change) => `${changeLine(change)} needs no test.`),
    missed.length > 0
      ? [
          'No test was found for these. They may be equivalent, or need more than a call with plain values:',
          ...unproven,
        ]
      : [],
    tests.length > 0
      ? summary(tests.length, killed, missed, isWritten)
      : missed.length + settled.length > 0
        ? []
        : ['No mutant is undetected, so no test is needed.'],
  ]);
}

function summary(tests: number, killed: readonly Card[], missed: readonly Card[], isWritten: boolean): string[] {
  const shares = [['survivor', false] as const, ['unreached mutant', true] as const].flatMap(([noun, isUnreached]) => {
    const [done, left] = [killed, missed].map(
      (cards) => cards.filter(({ cause }) => (cause === 'unreached') === isUnreached).length,
    );
    return done! + left! > 0 ? [`${done} of ${counted(done! + left!, noun)}`] : [];
  });
  return [
    `Proved ${counted(tests, 'test')}, for ${shares.join(' and ')}. Each passed twice on the original, and failed on its mutant.`,
    "Such a test pins today's behaviour, right or wrong: check each expected value.",
    isWritten ? 'The tests are now in the project.' : 'Add them to the project with --write.',
  ];
}
