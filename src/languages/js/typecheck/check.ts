// Decides which mutants TypeScript rejects, with as few checks as give the exact answer.
import path from 'node:path';
import { type Mutant, mutatedText, type Range, type Source } from '../../../mutants/mutant.ts';
import { withSlashes } from '../../../slashes.ts';
import { isTypeScript } from '../parse.ts';
import { type Compiler, openCompiler, type TypeProblem, type View } from './compiler.ts';
import { newProblems } from './new-problems.ts';
import type { Request } from './protocol.ts';
import { type Suspect, suspectsIn } from './seals.ts';

const SPECIFIER = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
const AUGMENTS = /\bdeclare\s+(?:global\b|module\s+["'])/;

export interface Ruling {
  mutant: Mutant;
  /** The first new error, if there is one. */
  problem?: TypeProblem;
}

interface Subject {
  /** As the compiler names it. */
  file: string;
  text: string;
  suspects: Suspect[];
}

/** Gives the rulings of one check at a time, the cheap ones first. */
export function* checkMutants(
  { root, tsconfig, sources }: Request,
  notice: (text: string) => void,
): Generator<Ruling[]> {
  const absolute = (file: string): string => withSlashes(path.resolve(root, file));
  const compiler = openCompiler(absolute(tsconfig), new Map(sources.map(({ file, text }) => [absolute(file), text])));
  const isChecked = ({ file }: Source): boolean => compiler.imports.has(absolute(file));
  const outside = sources.filter((source) => !isChecked(source));
  const [missed, ...more] = outside.filter(({ file }) => isTypeScript(file));
  if (missed) {
    const files = missed.file + (more.length > 0 ? ` and ${more.length} more` : '');
    notice(`Not type-checked, as ${tsconfig} leaves it out: ${files}. Name another config with --tsconfig.`);
  }
  yield outside.flatMap(({ mutants }) => mutants.map((mutant) => ({ mutant })));

  const subjects = sources
    .filter(isChecked)
    .map((source) => ({ file: absolute(source.file), text: source.text, suspects: suspectsIn(source) }));
  const sealed = subjects.map((subject) => ({ subject, rounds: inRounds(subject.suspects) }));
  const settled = new Set<Mutant>();
  for (let round = 0; sealed.some(({ rounds }) => rounds[round]); round++) {
    const together = sealed.flatMap(({ subject, rounds }) =>
      rounds[round] ? { ...subject, suspects: rounds[round]! } : [],
    );
    const rulings = checkTogether(compiler, together);
    for (const { mutant } of rulings) settled.add(mutant);
    yield rulings;
  }

  const importers = importersIn(compiler);
  for (const subject of subjects) {
    for (const suspect of subject.suspects.filter(({ mutant }) => !settled.has(mutant))) {
      yield [{ mutant: suspect.mutant, problem: checkAlone(compiler, importers, subject, suspect) }];
    }
  }
}

/** Groups the sealed suspects so that no two of a round have seals that overlap. */
function inRounds(suspects: readonly Suspect[]): Suspect[][] {
  const rounds: Suspect[][] = [];
  const overlap = (a: Range, b: Range): boolean => a.start < b.end && b.start < a.end;
  for (const suspect of suspects) {
    const { seal } = suspect;
    if (!seal) continue;
    const round = rounds.find((members) => members.every((other) => !overlap(seal, other.seal!)));
    if (round) round.push(suspect);
    else rounds.push([suspect]);
  }
  return rounds;
}

/**
 * An error inside a seal is that suspect's. One outside them all, such as an unused import, could be anyone's: the
 * file's other suspects then get no ruling here.
 */
function checkTogether(compiler: Compiler, subjects: readonly Subject[]): Ruling[] {
  const edited = ({ text, suspects }: Subject): string =>
    suspects.reduceRight((result, { mutant }) => mutatedText(result, mutant), text);
  const isIn = ({ offset }: TypeProblem, { seal }: Suspect): boolean => seal!.start <= offset && offset < seal!.end;

  return compiler.withTexts(new Map(subjects.map((subject) => [subject.file, edited(subject)])), (view) =>
    subjects.flatMap(({ file, suspects }) => {
      const problems = newProblems(
        compiler.original,
        view,
        file,
        suspects.map(({ mutant }) => mutant),
      );
      const hasStray = problems.some((problem) => !suspects.some((suspect) => isIn(problem, suspect)));
      return suspects
        .map((suspect) => ({ mutant: suspect.mutant, problem: problems.find((problem) => isIn(problem, suspect)) }))
        .filter(({ problem }) => problem || !hasStray);
    }),
  );
}

function checkAlone(
  compiler: Compiler,
  importers: ReadonlyMap<string, string[]>,
  { file, text }: Subject,
  { mutant, seal }: Suspect,
): TypeProblem | undefined {
  return compiler.withTexts(new Map([[file, mutatedText(text, mutant)]]), (view) => {
    const [own] = newProblems(compiler.original, view, file, [mutant]);
    if (own || seal) return own;

    // Each file whose exported types may have changed adds its importers to those that are checked.
    const changed = new Set<string>();
    if (exportsDiffer(compiler, view, file, changed)) changed.add(file);
    for (const cause of changed) {
      const isGlobal = compiler.isGlobal(cause) || AUGMENTS.test(view.declarations(cause) ?? text);
      for (const other of isGlobal ? compiler.imports.keys() : (importers.get(cause) ?? [])) {
        if (changed.has(other)) continue;
        const [problem] = newProblems(compiler.original, view, other);
        if (problem) return problem;
        if (!isGlobal && importers.has(other) && exportsDiffer(compiler, view, other, changed)) changed.add(other);
      }
      if (isGlobal) break;
    }
    return undefined;
  });
}

/** Whether the file's declarations are new, or may refer to a file whose types have changed. */
function exportsDiffer(compiler: Compiler, view: View, file: string, changed: ReadonlySet<string>): boolean {
  const declarations = view.declarations(file);
  if (declarations === undefined || declarations !== compiler.original.declarations(file)) return true;
  // Declarations give no type for a private member, yet `a['b']` reads it.
  if (/^\s*private\b(?! constructor)/m.test(declarations)) return true;
  if (changed.size === 0) return false;
  const targets = compiler.imports.get(file)!;
  return [...declarations.matchAll(SPECIFIER)].some(
    ([, specifier = '']) => !targets.has(specifier) || changed.has(targets.get(specifier) ?? ''),
  );
}

function importersIn({ imports }: Compiler): Map<string, string[]> {
  const importers = new Map<string, string[]>();
  for (const [file, targets] of imports) {
    for (const target of new Set(targets.values())) {
      if (target !== undefined && !importers.get(target)?.push(file)) importers.set(target, [file]);
    }
  }
  return importers;
}
