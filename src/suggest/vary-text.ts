// Makes a text that is a near miss of another.
import { inventNumber, inventText, type Palette } from './invent.ts';

const TOKEN = /[+-]?(?:\d*\.)?\d+|[a-z]+|[^]/gi;
const SPLINTERS = ['x', 'x', '1', '0', '12', ' ', '.', '-', '+', '_', ',', 'A'];
const NUMERALS = ['0', '1', '12', '-1', '+1', '.5', '1.5', '10.25', '1e3', '1e+3', '1e-3', '1e10'];

export function varyText(palette: Palette, text: string): string {
  const { dice } = palette;
  const words = text.split(' ');
  const at = dice.below(words.length);
  const otherWord = (): string => dice.pick(inventText(palette).split(' '))!;
  const edited = (count: number, ...added: string[]): string => words.toSpliced(at, count, ...added).join(' ');
  if (dice.chance(45)) return edited(1, varyWord(palette, words[at]!));
  return dice.oneOf(
    () => edited(1),
    () => edited(1, otherWord()),
    () => edited(0, otherWord()),
    () => edited(0, dice.pick(words)!),
    () => `${text} ${otherWord()}`,
    () => dice.pick([` ${text}`, `${text} `, ''])!,
    () => inventText(palette),
  );
}

export function varyWord(palette: Palette, word: string): string {
  const { dice, vocabulary } = palette;
  const tokens: string[] = word.match(TOKEN) ?? [];
  const at = dice.below(tokens.length);
  const splinter = dice.pick(SPLINTERS)!;
  const swapped = (token: string | undefined): string => tokens.toSpliced(at, 1, token ?? '').join('');
  const numeral = (): string => (dice.chance(75) ? dice.pick(NUMERALS)! : String(inventNumber(palette, false)));
  const cut = dice.below(word.length + 1);
  return dice.oneOf(
    () => splinter + word,
    () => word + splinter,
    () => word.slice(0, cut) + splinter + word.slice(cut),
    () => word.slice(0, cut) + word.slice(cut + 1),
    () => swapped(undefined),
    () => swapped(tokens[at]?.repeat(2)),
    () => swapped(dice.pick(vocabulary().words)),
    () => swapped(dice.pick(vocabulary().texts)),
    () => (dice.pick(vocabulary().texts) ?? '') + word,
    () => word + (dice.pick(vocabulary().texts) ?? ''),
    () => (dice.chance(50) ? word.toUpperCase() : word.toLowerCase()),
    ...Array.from({ length: /\d/.test(word) ? 4 : 1 }, () => () => word.replace(/[+-]?(?:\d*\.)?\d+|^\D*$/, numeral)),
  );
}
