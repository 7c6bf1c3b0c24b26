// Describes reported mutants so that a review finds its mutant again after the code has moved.
import { digest } from '../digest.ts';
import { positionsIn } from '../reports/positions.ts';
import type { ReadMutant } from '../reports/read/loaded.ts';
import type { Report } from '../reports/report.ts';
import { ALLELE, type Subject } from './review.ts';

/** One source file, with the mutants that one tool made of it. `source` is empty if it is missing. */
export interface Sheet {
  tool: string;
  file: string;
  source: string;
  mutants: readonly ReadMutant[];
}

const EXCERPT_LENGTH = 80;
/** A mutant may be a whole class, and a line a whole bundle: this much on either side of a start tells enough. */
const REACH = 400;

export function sheetsOf({ files }: Pick<Report, 'files'>, tool = ALLELE): Sheet[] {
  return Object.entries(files).map(([file, { source, mutants }]) => ({ tool, file, source, mutants }));
}

const described = new WeakMap<Sheet['mutants'], Subject[]>();

/** One for each of the sheet's mutants, in their order. */
export function subjectsOf(sheet: Sheet): Subject[] {
  if (!described.has(sheet.mutants)) described.set(sheet.mutants, describe(sheet));
  return described.get(sheet.mutants)!;
}

export function excerptOf(code = ''): string {
  return code.slice(0, REACH).trim().replace(/\s+/g, ' ').slice(0, EXCERPT_LENGTH);
}

export function squashed(code: string): string {
  return code.replace(/\s+/g, '');
}

function describe({ tool, file, source, mutants }: Sheet): Subject[] {
  const { offsetAt } = positionsIn(source);
  const subjects = mutants.map(
    ({ id, mutatorName, location, replacement, description, original, definitionHash }): Subject => {
      const [start, end] = [offsetAt(location.start), offsetAt(location.end)];
      const { lead, rest, neighbours } = surroundingsOf(source, start);
      const [from, to] = [excerptOf(original ?? source.slice(start, end)), excerptOf(replacement)];
      const place = source ? [lead, rest, squashed(from)] : [location.start.line, location.start.column];
      const anchor = digest([mutatorName, squashed(replacement ?? description ?? ''), ...place].join('\0'));
      const context = tool === ALLELE ? definitionHash : digest(source ? neighbours : file);
      return { id, tool, file, operator: mutatorName, from, to, anchor, context };
    },
  );
  if (tool !== ALLELE) giveLastingIds(subjects, mutants);
  return subjects;
}

/** Other tools number their mutants anew in each run. Twins are told apart by their neighbours, then by their turn. */
function giveLastingIds(subjects: readonly Subject[], mutants: Sheet['mutants']): void {
  const counts = new Map<string | undefined, number>();
  for (const { anchor } of subjects) counts.set(anchor, (counts.get(anchor) ?? 0) + 1);
  const lineOf = (at: number): number => mutants[at]!.location.start.line;
  const turns = new Map<string, number>();
  for (const at of [...subjects.keys()].sort((a, b) => lineOf(a) - lineOf(b))) {
    const subject = subjects[at]!;
    const { tool, file, anchor, context } = subject;
    const key = [tool, file, anchor, counts.get(anchor)! > 1 ? context : ''].join('\0');
    turns.set(key, (turns.get(key) ?? 0) + 1);
    subject.id = `x${digest(key + turns.get(key))}`;
  }
}

/** The line on either side of `offset`, and the nearest lines that are not blank, all without their white space. */
function surroundingsOf(source: string, offset: number): { lead: string; rest: string; neighbours: string } {
  const before = source.slice(Math.max(0, offset - REACH), offset).split('\n');
  const after = source.slice(offset, offset + REACH).split('\n');
  const [lead, rest] = [squashed(before.pop()!), squashed(after.shift()!)];
  const neighbours = [before.findLast((line) => line.trim()), after.find((line) => line.trim())];
  return { lead, rest, neighbours: squashed(neighbours.join('\0')) };
}
