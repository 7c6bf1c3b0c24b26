// Asks the compiler about real edits, many at a time: one in each method, with the other methods emptied.
import MagicString from 'magic-string';
import { checkChanged, originalOf } from '../../builds/classes.ts';
import type { SourceSet } from '../../builds/model.ts';
import type { Mutant } from '../../mutants/mutant.ts';
import { type Analysis, keyOf } from './analysis.ts';
import { type Member, memberAt, membersOf } from './members.ts';
import { isInConstantVariable } from './roles.ts';
import { tokenize } from './tokens.ts';

export interface Doubt {
  analysis: Analysis;
  mutant: Mutant;
}

/** Sets aside those that do not compile, with the compiler's reason. */
export async function setAsideUnviable(doubts: readonly Doubt[]): Promise<void> {
  for (const set of new Set(doubts.map(({ analysis }) => analysis.set))) {
    const own = doubts.filter(({ analysis }) => analysis.set === set);
    for (const doubt of own.filter(reachesOtherFiles)) await checkWithItsUsers(doubt);
    for (let left = own.filter((doubt) => !reachesOtherFiles(doubt)); left.length > 0;) {
      const round = [
        ...new Map(
          left.toReversed().map((doubt) => [doubt.analysis.file + (methodOf(doubt)?.definition ?? ''), doubt]),
        ).values(),
      ];
      const settled = await checkRound(set, round);
      left = left.filter((doubt) => !settled.has(doubt));
    }
  }
}

/** Errors that an edit elsewhere causes, as in a constructor, can show anywhere outside the methods. */
function methodOf({ analysis, mutant }: Doubt): Member | undefined {
  const member = memberAt(analysis.members, mutant.start);
  return member?.kind === 'method' && member.body && member.body.start <= mutant.start ? member : undefined;
}

/** A constant's value or a declaration, where emptied methods would hide what goes wrong. */
function reachesOtherFiles(doubt: Doubt): boolean {
  const { site } = doubt.analysis.origins.get(keyOf(doubt.mutant))!;
  const isDeclaration =
    !site.member || site.key === 'members' || (site.member.body && site.start < site.member.body.start);
  return !!isDeclaration || (isInConstantVariable(site) && site.member!.kind === 'field');
}

async function checkWithItsUsers({ analysis, mutant }: Doubt): Promise<void> {
  const { build, set, file, text, members } = analysis;
  const name = memberAt(members, mutant.start)?.name ?? '';
  const others = (await originalOf(build, set)).sources.filter(
    (each) => each.file !== file && each.text.includes(name),
  );
  const edited = { file, text: text.slice(0, mutant.start) + mutant.replacement + text.slice(mutant.end) };
  const [error] = (await checkChanged(build, set, [edited, ...others])).errors;
  if (error) refuse(mutant, error.message);
}

/** Gives the doubts that it has settled, of which there is at least one. */
async function checkRound(set: SourceSet, round: readonly Doubt[]): Promise<Set<Doubt>> {
  const files = [...new Set(round.map(({ analysis }) => analysis))].map((analysis) => {
    const doubts = round.filter((doubt) => doubt.analysis === analysis);
    return { file: analysis.file, text: editedText(analysis, doubts), doubts };
  });
  const { errors, isParsed } = await checkChanged(round[0]!.analysis.build, set, files);
  const refused = new Set<Doubt>();
  for (const [index, { text, doubts }] of files.entries()) {
    // One error of syntax brings others in its train.
    const own = errors.filter(({ source }) => source === index).slice(0, isParsed ? undefined : 1);
    const members = own.length > 0 ? membersOf(tokenize(text).tokens) : [];
    for (const { at, message } of own) {
      const definition = memberAt(members, at)?.definition;
      const blamed =
        doubts.find((doubt) => methodOf(doubt)?.definition === definition) ?? doubts.find((doubt) => !methodOf(doubt));
      if (blamed && !refused.has(blamed)) refuse(blamed.mutant, message);
      if (blamed) refused.add(blamed);
    }
  }
  if (errors.length === 0 || (isParsed && refused.size > 0)) return new Set(round);
  if (refused.size > 0) return refused;
  if (round.length > 1) return checkRound(set, round.slice(0, 1));
  refuse(round[0]!.mutant, errors[0]!.message);
  return new Set(round);
}

function editedText({ text, members }: Analysis, doubts: readonly Doubt[]): string {
  const code = new MagicString(text);
  const edited = new Set(doubts.map(methodOf));
  for (const { mutant } of doubts) code.overwrite(mutant.start, mutant.end, mutant.replacement || ' ');
  for (const member of members) {
    const isEmptied =
      member.kind === 'method' &&
      member.body &&
      !edited.has(member) &&
      !/\bdefault\s*$/.test(text.slice(member.start, member.body.start));
    if (isEmptied) code.overwrite(member.body!.start, member.body!.end, '{ throw null; }');
  }
  return code.toString();
}

function refuse(mutant: Mutant, message: string): void {
  mutant.setAside = { status: 'CompileError', reason: `unviable: ${message.replaceAll(/\s+/g, ' ')}` };
}
