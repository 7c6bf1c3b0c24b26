// Switches all files of a source set, and compiles them. A switch that the compiler refuses is moved or given up.
import { compileChanged, originalOf } from '../../../builds/classes.ts';
import type { CompileError } from '../../../jvm/javac.ts';
import { warmRuntime } from '../../../jvm/own-java.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import type { Slot, SwitchedSource, Switcher } from '../../../mutants/switching.ts';
import { ANALYSIS, type AnalysedSource, keyOf } from '../analysis.ts';
import { memberAt, membersOf } from '../members.ts';
import { tokenize } from '../tokens.ts';
import { setAsideUnviable } from '../viability.ts';
import { SLOT_IN_CALL } from './hooks.ts';
import { placeAround, placeOf } from './places.ts';
import { type Branch, writeSwitched } from './write.ts';

/** After so many compilations, a file that still has errors is left as it is written. */
const MOST_ROUNDS = 16;

type Slots = ReadonlyMap<Mutant, Slot>;

export function createSwitcher(): Switcher {
  const switched = new Map<string, SwitchedSource>();
  const switcher: Switcher = ({ file }) => switched.get(file)!;
  switcher.prepare = async (given, slots) => {
    const sources = given as readonly AnalysedSource[];
    for (const build of new Set(sources.map((source) => source[ANALYSIS].build))) {
      // The runner will ask for these next, and report what is wrong with them.
      for (const set of build.sets.filter(({ output }) =>
        build.suites.some(({ classFolders }) => classFolders.includes(output)),
      ))
        originalOf(build, set).catch(() => {});
    }
    for (const set of new Set(sources.map((source) => source[ANALYSIS].set))) {
      const own = sources.filter((source) => source[ANALYSIS].set === set);
      for (const [index, result] of (await switchSet(own, slots)).entries()) switched.set(own[index]!.file, result);
    }
  };
  return switcher;
}

async function switchSet(sources: readonly AnalysedSource[], slots: Slots): Promise<SwitchedSource[]> {
  const { build, set } = sources[0]![ANALYSIS];
  const runtime = await warmRuntime(build.jdk);
  const planned = sources.map((source) => plan(source, slots));
  const files = sources.map((source, index) => ({ source, branches: planned[index]! }));
  for (let round = 1; ; round++) {
    const written = files.map(({ source, branches }) => {
      const markers = new Map(source.markers!.map((marker) => [marker.start, slots.get(marker)!]));
      const { text, quiet } =
        branches.length > 0
          ? writeSwitched(source[ANALYSIS], branches, { markers, runtime })
          : { ...source, quiet: [] };
      const kept = new Set([...branches.map(({ mutant }) => mutant), ...(branches.length > 0 ? source.markers! : [])]);
      const unswitched = [...source.mutants, ...source.markers!].filter(
        (mutant) => slots.has(mutant) && !kept.has(mutant),
      );
      return { file: source.file, text, quiet, unswitched };
    });
    const changed = written.filter((_, index) => files[index]!.branches.length > 0);
    const { errors } = await compileChanged(build, set, changed);
    if (errors.length === 0) {
      const givenUp = planned.flatMap((all, index) =>
        all
          .filter(({ mutant }) => written[index]!.unswitched.includes(mutant))
          .map(({ mutant }) => ({ mutant, analysis: sources[index]![ANALYSIS] })),
      );
      await setAsideUnviable(givenUp);
      return written;
    }
    for (const [index, file] of files.entries()) {
      // An error in no file, as from a processor, could be any file's.
      const own = errors.filter(({ source }) => source === undefined || changed[source] === written[index]);
      if (own.length > 0) file.branches = round < MOST_ROUNDS ? retreat(file.branches, written[index]!.text, own) : [];
    }
  }
}

function plan(source: AnalysedSource, slots: Slots): Branch[] {
  return source.mutants
    .filter((mutant) => slots.has(mutant))
    .flatMap((mutant) => {
      const origin = source[ANALYSIS].origins.get(keyOf(mutant))!;
      const place = placeOf(origin);
      return place ? { ...origin, mutant, slot: slots.get(mutant)!, place } : [];
    });
}

/** Blames each error on the switch before it. That one goes further out, and if it is there already, it goes. */
function retreat(branches: readonly Branch[], text: string, errors: readonly CompileError[]): Branch[] {
  const members = membersOf(tokenize(text).tokens);
  const bySlot = new Map(branches.map((branch) => [branch.slot, branch]));
  const calls = [...text.matchAll(SLOT_IN_CALL)].flatMap(({ 1: slot, index }) => {
    const branch = bySlot.get(Number(slot));
    return branch ? { branch, at: index, member: memberAt(members, index) } : [];
  });
  const [blamed, dropped] = [new Set<Branch>(), new Set<Branch>()];
  for (const { at, code, source } of errors) {
    const member = source === undefined ? undefined : memberAt(members, at);
    const isTooLarge = code.startsWith('compiler.err.limit');
    // All initialisers of a class make one method.
    const own = calls.filter((call) => (isTooLarge && !member?.body ? !call.member?.body : call.member === member));
    if (own.length === 0) return [];
    if (isTooLarge) for (const { branch } of own.slice(own.length >> 1)) dropped.add(branch);
    else blamed.add((own.findLast((call) => call.at <= at) ?? own[0]!).branch);
  }
  return branches.flatMap((branch) => {
    if (!blamed.has(branch)) return dropped.has(branch) ? [] : branch;
    const place = placeAround(branch.place.site);
    return place && (place.site !== branch.place.site || place.form !== branch.place.form) ? { ...branch, place } : [];
  });
}
