// Opens what earlier runs have left, beside the project as it now is.
import path from 'node:path';
import type { Settings } from '../config/settings.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import { fineStore } from './fine-grounds.ts';
import { Grounds } from './grounds.ts';
import { ProjectState } from './project-state.ts';
import type { Outcome, Snapshot } from './snapshot.ts';
import { Store, type Suite } from './store.ts';

export interface Past {
  state: ProjectState;
  store: Store;
  grounds: Grounds;
  suite: Suite | undefined;
  /** By source file, without the definitions that have changed or gone since. */
  snapshots: Map<string, Snapshot>;
}

export async function openPast(
  settings: Settings,
  sources: readonly Source[],
  notify: (text: string) => void,
): Promise<Past> {
  const { root, timeoutFactor, coverage, runner, runnerArgs, testCommand, buildCommand, ignoreStatic } = settings;
  const state = await ProjectState.of(root, sources, [
    ...settings.format.flatMap(({ file }) => (file ? path.resolve(file) : [])),
    ...settings.plugins.map((name) => path.resolve(root, name)),
  ]);
  const store = new Store(root, notify);
  const grounds = new Grounds(
    state,
    { timeoutFactor, coverage, runner, runnerArgs, testCommand, buildCommand, ignoreStatic },
    (id) => store.readList(id) ?? fineStore(root).readList(id),
  );
  const current = (file: string): Snapshot =>
    new Map([...store.readSnapshot(file)].filter(([name, { hash }]) => hash === hashOfDefinition(state, file, name)));
  return {
    state,
    store,
    grounds,
    suite: store.readSuite(),
    snapshots: new Map(sources.map(({ file }) => [file, current(file)])),
  };
}

/** In a file that has no outline, any edit changes every definition. */
export function hashOfDefinition(state: ProjectState, file: string, name: string): string | undefined {
  const definitions = state.outlineOf(file)?.definitions;
  if (!definitions) return state.hashOfText(file);
  return Object.hasOwn(definitions, name) ? definitions[name] : undefined;
}

/** The mutant's name in its snapshot. A verdict is that of one edit, so a plugin that makes another has none yet. */
export function keyInSnapshot({ id, pluginEdit }: Mutant): string {
  return pluginEdit === undefined ? id : `${id}-${pluginEdit}`;
}

export function outcomeOf({ snapshots }: Past, mutant: Mutant): Outcome | undefined {
  return snapshots.get(mutant.file)?.get(mutant.definition)?.mutants.get(keyInSnapshot(mutant));
}

/** Whether the mutant is new, or lies in a definition that has been rewritten. */
export function isChanged(past: Past, mutant: Mutant): boolean {
  return !outcomeOf(past, mutant) && !isAccepted(past, mutant);
}

export function isAccepted({ snapshots }: Past, { file, definition }: Mutant): boolean {
  return snapshots.get(file)?.get(definition)?.accepted === true;
}

/** The definition's entry in its file's snapshot, made if need be. */
export function definitionOf(
  { snapshots, state }: Past,
  { file, definition }: Mutant,
): NonNullable<ReturnType<Snapshot['get']>> {
  const snapshot = snapshots.get(file)!;
  if (!snapshot.has(definition))
    snapshot.set(definition, { hash: hashOfDefinition(state, file, definition)!, mutants: new Map() });
  return snapshot.get(definition)!;
}
