// `--shard I/N`: one machine's part of the mutants. It rests on the checkout alone, and on nothing that a cache may hold.
import type { Settings } from '../../config/settings.ts';
import type { Shard } from '../../config/values.ts';
import { holds } from '../../mutants/edits.ts';
import type { Mutant, Source } from '../../mutants/mutant.ts';
import { mutantsOf, type Report } from '../../reports/report.ts';
import { type ImportGraph, readImportGraph } from '../import-graph.ts';
import { Outlines } from '../outlines.ts';
import type { Changes } from '../since/changes.ts';
import { commonGround, type ShardLabel } from './label.ts';
import { pack } from './luggage.ts';
import { type Group, split } from './split.ts';

/** A mutant that runs as its file loads needs its test files loaded again, and all of their tests. */
const AT_LOAD = 3;

export interface OwnPart {
  own: ReadonlySet<Mutant>;
  /** `report` has the shard's mutants only. */
  labelOf(report: Report, run: Pick<ShardLabel, 'isPartial' | 'isInterrupted'>): ShardLabel;
}

export async function takePart(
  shard: Shard,
  settings: Settings,
  sources: readonly Source[],
  changes: Changes | undefined,
): Promise<OwnPart> {
  const shards = await splitMutants(shard, settings, sources, (mutant) => changes?.mutants.has(mutant) ?? true);
  const common = await commonGround(settings, sources, shards, changes?.base);
  const turns = new Map(sources.flatMap(({ mutants }) => mutants.map(({ id }, turn) => [id, turn] as const)));
  return {
    own: new Set(shards[shard.index - 1]),
    labelOf(report, run) {
      const mutants = Object.fromEntries(mutantsOf(report).map(({ id }) => [id, turns.get(id)!]));
      return { ...shard, ...run, common, mutants, luggage: pack(settings.root, report) };
    },
  };
}

/** Those that are sure to be tried are split apart from the rest, of which few may be. */
async function splitMutants(
  { count }: Shard,
  settings: Settings,
  sources: readonly Source[],
  isSure: (mutant: Mutant) => boolean,
): Promise<Mutant[][]> {
  const [graph, outlines] = await Promise.all([readImportGraph(settings), Outlines.load(settings.root)]);
  const costs = new Map(sources.flatMap((source) => estimate(source, graph, outlines)));
  outlines.save();
  const [sure, rest] = [true, false].map((wanted) => {
    const groups = groupByTests(sources, graph, (mutant) => isSure(mutant) === wanted);
    return split(groups, count, (mutant) => costs.get(mutant)!);
  });
  return sure!.map((mutants, index) => [...mutants, ...rest![index]!]);
}

/** In whole numbers, so that machines agree. */
function estimate(source: Source, graph: ImportGraph, outlines: Outlines): [Mutant, number][] {
  // Most mutants die in the first test file, so each doubling of the files adds only a step.
  const cost = 2 + (32 - Math.clz32(graph.testsOf(source.file).length));
  const parts = outlines.get('outline', source)?.parts;
  const isAtLoad = (mutant: Mutant): boolean => parts?.every((part) => !holds(part, mutant)) === true;
  return source.mutants.map((mutant) => [mutant, mutant.setAside ? 0 : isAtLoad(mutant) ? cost * AT_LOAD : cost]);
}

function groupByTests(sources: readonly Source[], graph: ImportGraph, isMember: (mutant: Mutant) => boolean): Group[] {
  const groups = new Map<string, Group>();
  for (const { file, mutants } of sources) {
    const tests = graph.testsOf(file);
    const earlier = groups.get(tests.join('\n'))?.mutants ?? [];
    groups.set(tests.join('\n'), { tests: tests.length, mutants: earlier.concat(mutants.filter(isMember)) });
  }
  return [...groups.values()];
}
