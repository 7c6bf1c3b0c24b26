// Writes reports as marv's mutations and reviews.
import { hash } from 'node:crypto';
import type { Position } from 'mutation-testing-report-schema/api';
import { MARV_STATUS, type MarvMutation, type MarvPosition, type MarvRegion, type MarvReview } from '../marv.ts';
import type { LoadedReport, ReadMutant } from '../read/loaded.ts';
import { sourceFile, type SourceFile } from '../read/source-file.ts';

const UUID = /^(?![0-]+$)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export interface MarvExport {
  mutations: Record<string, MarvRegion[]>;
  reviews: MarvReview[];
}

interface Entry {
  mutation: MarvMutation;
  /** The id of the region that it was read from. */
  region?: string;
}

/** `reviewOf` gives a mutant's review as plain text. */
export function marvExport(
  reports: readonly LoadedReport[],
  reviewOf: (mutant: ReadMutant) => string | undefined,
): MarvExport {
  const idFor = uniqueIds();
  const files = new Map<string, Entry[]>();
  const reviews: MarvReview[] = [];
  for (const { report, framework } of reports) {
    for (const [file, { source: text, mutants }] of Object.entries(report.files)) {
      const source = sourceFile(file, text);
      const entries = files.get(file) ?? [];
      for (const mutant of mutants) {
        const mutation = mutationOf(mutant, idFor(mutant.id, mutant.marv?.id), source);
        entries.push({ mutation, region: mutant.marv?.region });
        const [Review, Framework] = [reviewOf(mutant), mutant.marv?.framework ?? framework];
        if (Review)
          reviews.push({ MutationID: mutation.ID, FrameworkMutationID: mutation.FrameworkMutantID, Framework, Review });
      }
      if (entries.length > 0) files.set(file, entries);
    }
  }
  const mutations = [...files.keys()].sort().map((file) => [file, regionsOf(files.get(file)!, idFor)] as const);
  return { mutations: Object.fromEntries(mutations), reviews };
}

/** Whether Allele made the id. marv's own are random, which is version 4. */
export function isDerivedId(id: string): boolean {
  return UUID.test(id) && id[14] === '5';
}

function mutationOf(mutant: ReadMutant, ID: string, source: SourceFile): MarvMutation {
  const { id, nativeId, marv, location, replacement } = mutant;
  const fromZero = (at: Position): MarvPosition => ({ Line: at.line - 1, Char: source.columnIn(at, 'byte') - 1 });
  return {
    ID,
    FrameworkMutantID: nativeId ?? (marv ? '' : id),
    Description: mutant.description ?? '',
    Operation: mutant.mutatorName,
    Start: fromZero(location.start),
    End: fromZero(location.end),
    Status: MARV_STATUS[mutant.status],
    // An unknown change must not look like a deletion.
    Replacement: marv?.replacement ?? replacement ?? source.textAt(location),
  };
}

function regionsOf(entries: Entry[], idFor: ReturnType<typeof uniqueIds>): MarvRegion[] {
  const regions: MarvRegion[] = [];
  for (const { mutation, region: given } of entries.sort((a, b) => a.mutation.Start.Line - b.mutation.Start.Line)) {
    const [{ Line: StartLine }, { Line: EndLine }, last] = [mutation.Start, mutation.End, regions.at(-1)];
    if (last && StartLine <= last.EndLine) {
      last.Mutations.push(mutation);
      last.EndLine = Math.max(last.EndLine, EndLine);
    } else regions.push({ ID: idFor(`region ${mutation.ID}`, given), StartLine, EndLine, Mutations: [mutation] });
  }
  return regions;
}

/** Gives the id that something has, if it is usable, and else one that is made from its name. */
function uniqueIds(): (name: string, given?: string) => string {
  const taken = new Set<string>();
  return (name, given = '') => {
    let id = UUID.test(given) && !taken.has(given) ? given : uuidOf(name);
    while (taken.has(id)) id = uuidOf(id);
    taken.add(id);
    return id;
  };
}

function uuidOf(name: string): string {
  const hex = hash('sha1', `allele ${name}`);
  const variant = '89ab'[Number.parseInt(hex[16]!, 16) % 4];
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}
