// Asks the chosen operators about every site of a file, and turns their changes into its mutants.
import { digest } from '../digest.ts';
import { UserError } from '../errors.ts';
import { disabledBecause, type Instruction } from './comments.ts';
import { distinctEdits } from './edits.ts';
import { type Filter, filterOut } from './filter.ts';
import { idMaker } from './identity.ts';
import { locate } from './location.ts';
import type { Mutant, SourceText } from './mutant.ts';
import type { Change, Operator, Site } from './operator.ts';
import type { Scene } from './scene.ts';
import type { Selection } from './selection.ts';

export interface ParsedSource<S extends Site> extends SourceText {
  /** Each site comes before those inside it. */
  sites: readonly S[];
  instructions: readonly Instruction<S>[];
}

export interface Mutagen<S extends Site> {
  selection: Selection<S>;
  filters: readonly Filter<S>[];
  /** The text to paste over the site, so that the change means what it says in those surroundings. */
  fit(site: S, change: Change): string;
  /** What a card should know of the code there. */
  describe?(site: S, mutant: Mutant): Scene;
}

export function collectMutants<S extends Site>(source: ParsedSource<S>, mutagen: Mutagen<S>): Mutant[] {
  const operatorsFor = indexByKind([...mutagen.selection.keys()]);
  const idOf = idMaker(source.file);
  const mutants: Mutant[] = [];
  const lastResorts = new Set<Mutant>();
  const sitesSeen = new Map<string, number>();
  for (const site of source.sites) {
    const turn = sitesSeen.get(site.definition) ?? 0;
    sitesSeen.set(site.definition, turn + 1);
    for (const operator of operatorsFor(site.kind)) {
      for (const change of askedAt(source, site, () => operator.changes(site))) {
        // Changes out of reach take their turn too, so that an id does not depend on the set that chose it.
        const id = idOf(site, operator.id, change.label);
        if (!mutagen.selection.get(operator)?.(site)) continue;
        const mutant: Mutant = {
          id,
          file: source.file,
          start: site.start,
          end: site.end,
          replacement: mutagen.fit(site, change),
          operator: operator.id,
          mutatorName: operator.strykerName ?? operator.id,
          label: change.label,
          definition: site.definition,
        };
        if (operator.plugin) mutant.pluginEdit = digest(`${turn} ${mutant.replacement.replaceAll('\r\n', '\n')}`, 8);
        const reason =
          disabledBecause(source.instructions, operator, site.start) ??
          (change.equivalent && `equivalent: ${change.equivalent}`);
        const setAside = reason
          ? { status: 'Ignored' as const, reason }
          : change.unviable
            ? { status: 'CompileError' as const, reason: `unviable: ${change.unviable}` }
            : askedAt(source, site, () => filterOut(mutagen.filters, site, mutant));
        if (setAside) mutant.setAside = setAside;
        else [mutant.words, mutant.scene] = [operator.words(mutant), mutagen.describe?.(site, mutant)];
        if (operator.lastResort) lastResorts.add(mutant);
        mutants.push(mutant);
      }
    }
  }
  mutants.sort((a, b) => a.start - b.start || b.end - a.end);
  const needed = mutants.filter((mutant, index) => !lastResorts.has(mutant) || !holdsAnother(mutants, mutant, index));
  return distinctEdits(source.text, needed);
}

/** Adds the place in the source to a complaint about a plugin. */
function askedAt<Answer>(source: SourceText, site: Site, ask: () => Answer): Answer {
  try {
    return ask();
  } catch (error) {
    if (error instanceof UserError) error.message += `\nIt was asked about ${locate(source, site.start)}.`;
    throw error;
  }
}

function indexByKind<S extends Site>(operators: readonly Operator<S>[]): (kind: string) => readonly Operator<S>[] {
  const index = new Map<string, Operator<S>[]>();
  return (kind) => {
    let found = index.get(kind);
    if (!found) index.set(kind, (found = operators.filter(({ kinds }) => kinds?.includes(kind) ?? true)));
    return found;
  };
}

/** Whether a different built-in edit that will be run lies in the range of `outer`, which is at `index`. */
function holdsAnother(sorted: readonly Mutant[], outer: Mutant, index: number): boolean {
  if (outer.setAside) return false;
  for (let next = index + 1, inner; (inner = sorted[next]) && inner.start < outer.end; next++) {
    const isTwin = inner.start === outer.start && inner.end === outer.end && inner.replacement === outer.replacement;
    if (!inner.setAside && !inner.pluginEdit && !isTwin) return true;
  }
  return false;
}
