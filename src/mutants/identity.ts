// Gives mutants ids that outlive reformatting and edits to other definitions.
import { hash } from 'node:crypto';
import type { Mutant } from './mutant.ts';
import type { Site } from './operator.ts';

const DIGITS = 9;
const LOW_DIGITS = 5;

/** Makes the ids of one file. Ask in order of position: changes that look alike are told apart by their turn. */
export function idMaker(
  file: string,
): (site: Pick<Site, 'definition' | 'fingerprint'>, operator: string, label: string) => string {
  const occurrences = new Map<string, number>();
  return (site, operator, label) => {
    const change = `${site.definition}\0${operator}\0${site.fingerprint}\0${label}`;
    const occurrence = occurrences.get(change) ?? 0;
    occurrences.set(change, occurrence + 1);
    return digest(`${file}\0${change}\0${occurrence}`);
  };
}

/** A language may put the definition's name and a slash first. */
export function isId(text: string): boolean {
  return /(?:^|\/)m([\da-z]+)$/.exec(text)?.[1]!.length === DIGITS;
}

/** Gives a new id to any mutant whose digest happens to equal an earlier one's. */
export function separateIds(mutants: Iterable<Mutant>): void {
  const taken = new Set<string>();
  for (const mutant of mutants) {
    while (taken.has(mutant.id)) mutant.id = digest(mutant.id + mutant.file);
    taken.add(mutant.id);
  }
}

/** The leading letter keeps YAML and spreadsheets from reading an id as a number. */
function digest(text: string): string {
  const value = Number.parseInt(hash('sha256', text).slice(0, 13), 16);
  // Small integers print several times as fast.
  const [high, low] = [Math.floor(value / 36 ** LOW_DIGITS) % 36 ** (DIGITS - LOW_DIGITS), value % 36 ** LOW_DIGITS];
  return `m${(high | 0).toString(36).padStart(DIGITS - LOW_DIGITS, '0')}${(low | 0).toString(36).padStart(LOW_DIGITS, '0')}`;
}
