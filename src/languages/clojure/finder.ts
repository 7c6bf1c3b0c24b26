// Finds the mutants of Clojure and ClojureScript files.
import { type Form, read } from '../../edn/reader.ts';
import { collectMutants, type Mutagen } from '../../mutants/collect.ts';
import { readInstructions } from '../../mutants/comments.ts';
import { selectFilters } from '../../mutants/filter-selection.ts';
import type { Finder, Findings } from '../../mutants/language.ts';
import { checkLength } from '../../mutants/limits.ts';
import type { Source } from '../../mutants/mutant.ts';
import { selectOperators } from '../../mutants/selection.ts';
import { identifier, readSnapshot, type Snapshot } from './clj-mutate.ts';
import { fit } from './fit.ts';
import { catalogueWith, sharedWithCljMutate } from './operators/catalogue.ts';
import { outlineOf } from './outline.ts';
import { featuresOf } from './platform.ts';
import { describe } from './scene.ts';
import type { ClojureSite } from './site.ts';
import { sitesOf } from './walk.ts';

export const finder: Finder = {
  catalogue: catalogueWith,
  outline: outlineOf,
  async find(texts, { operators, filters, plugins = [], root }) {
    const catalogue = catalogueWith(plugins);
    const selection = selectOperators(catalogue, operators);
    const mutagen: Mutagen<ClojureSite> = {
      selection,
      filters: selectFilters(catalogue, selection, filters),
      fit,
      describe,
    };
    const findings: Findings = { sources: [], notices: [] };
    for (const text of texts) {
      checkLength(text);
      const { forms, comments } = read(text);
      const sites = sitesOf(text.text, forms, featuresOf(text.file, root));
      const { instructions, notices } = readInstructions(text, comments, catalogue);
      const source = { ...text, mutants: collectMutants({ ...text, sites, instructions }, mutagen) };
      name(source, forms, root === undefined ? undefined : readSnapshot(root, text.file, notices));
      findings.sources.push(source);
      findings.notices.push(...notices);
    }
    return findings;
  },
};

/** Gives each mutant its names, and notes the kills that clj-mutate has recorded. */
function name(source: Source, forms: readonly Form[], snapshot: Snapshot | undefined): void {
  const identityOf = identifier(source, forms);
  for (const [index, mutant] of source.mutants.entries()) {
    mutant.shortId = `M${String(index + 1).padStart(3, '0')}`;
    mutant.aliases = [mutant.id];
    mutant.id = `${mutant.definition}/${mutant.id}`;
    if (!sharedWithCljMutate.some(({ id }) => id === mutant.operator)) continue;
    const identity = identityOf(mutant);
    mutant.aliases.push(`${identity.place}/`);
    if (snapshot?.wasKilled(identity)) mutant.inherited = `accepted: killed according to ${snapshot.file}`;
  }
}
