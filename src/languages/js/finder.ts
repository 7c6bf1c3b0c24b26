// Finds the mutants of JavaScript and TypeScript files.
import { UserError } from '../../errors.ts';
import { collectMutants, type Mutagen } from '../../mutants/collect.ts';
import { readInstructions } from '../../mutants/comments.ts';
import { selectFilters } from '../../mutants/filter-selection.ts';
import type { Finder, Findings } from '../../mutants/language.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import { operatorWords, selectOperators } from '../../mutants/selection.ts';
import { fit } from './fit.ts';
import { gistOf } from './gist.ts';
import { machineWritten } from './machine-written.ts';
import { isPage } from './markup.ts';
import { catalogue as builtIn, catalogueWith } from './operators/catalogue.ts';
import { outlineOf } from './outline.ts';
import { describe } from './scene.ts';
import { type Script, scriptsOf } from './scripts.ts';
import { type JsSite, sitesOf } from './sites.ts';

export const finder: Finder = {
  operatorWords: operatorWords(builtIn),
  catalogue: catalogueWith,
  outline: outlineOf,
  gist: gistOf,
  async find(texts, choice) {
    const catalogue = catalogueWith(choice.plugins ?? []);
    const selection = selectOperators(catalogue, choice.operators);
    const mutagen: Mutagen<JsSite> = {
      selection,
      filters: selectFilters(catalogue, selection, choice.filters),
      fit,
      describe,
    };
    const findings: Findings = { sources: [], notices: [] };
    for (const source of texts) {
      const kind = machineWritten(source.text);
      if (kind) {
        findings.notices.push(`Skipped ${source.file}: it looks ${kind}.`);
        continue;
      }
      const scripts = readableScripts(source, findings.notices);
      if (scripts.length === 0) continue;
      const sites = scripts.flatMap((script) => sitesOf(script, script.program));
      const comments = scripts.flatMap((script) => script.comments);
      const { instructions, notices } = readInstructions(source, comments, catalogue);
      const mutants = collectMutants({ ...source, sites, instructions }, mutagen);
      findings.sources.push({ ...source, mutants });
      findings.notices.push(...notices);
    }
    return findings;
  },
};

/** A page may be a server's template, whose scripts are not JavaScript until it is filled in. */
function readableScripts(source: SourceText, notices: string[]): Script[] {
  try {
    return scriptsOf(source);
  } catch (error) {
    if (!(error instanceof UserError && isPage(source.file))) throw error;
    notices.push(`Skipped ${error.message}`);
    return [];
  }
}
