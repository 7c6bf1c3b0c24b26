// Finds the mutants of JavaScript and TypeScript files.
import { UserError } from '../../errors.ts';
import { collectMutants, type Mutagen } from '../../mutants/collect.ts';
import { readInstructions } from '../../mutants/comments.ts';
import { selectFilters } from '../../mutants/filter-selection.ts';
import type { Finder, Findings } from '../../mutants/language.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import { selectOperators } from '../../mutants/selection.ts';
import { openTypes } from './calls/types.ts';
import { fit } from './fit.ts';
import { gistOf } from './gist.ts';
import { isGenerated, isMinified, isOwnReport } from './machine-written.ts';
import { isPage } from './markup.ts';
import { catalogueWith } from './operators/catalogue.ts';
import { outlineOf } from './outline.ts';
import { describe } from './scene.ts';
import { type Script, scriptsOf } from './scripts.ts';
import { type JsSite, sitesOf } from './sites.ts';

export const finder: Finder = {
  catalogue: catalogueWith,
  outline: outlineOf,
  gist: gistOf,
  async find(texts, choice) {
    const { root, tsconfig = 'tsconfig.json' } = choice;
    const findings: Findings = { sources: [], notices: [] };
    const project = root === undefined ? undefined : openTypes({ root, tsconfig }, texts, findings.notices);
    const catalogue = catalogueWith(choice.plugins ?? [], project?.types);
    const selection = selectOperators(catalogue, choice.operators);
    const filters = selectFilters(catalogue, selection, choice.filters);
    const mutagen: Mutagen<JsSite> = { selection, filters, fit, describe };
    try {
      for (const source of texts) {
        const scripts = readableScripts(source, findings.notices);
        if (scripts.length === 0) continue;
        const sites = scripts.flatMap((script) => sitesOf(script, script.program));
        const comments = scripts.flatMap((script) => script.comments);
        const { instructions, notices } = readInstructions(source, comments, catalogue);
        const mutants = collectMutants({ ...source, sites, instructions }, mutagen);
        findings.sources.push({ ...source, mutants });
        findings.notices.push(...notices);
      }
    } finally {
      project?.close();
    }
    return findings;
  },
};

/**
 * A page may be a server's template, whose scripts are not JavaScript until it is filled in. A generated file may be
 * past the limits, and is not the user's to mend.
 */
function readableScripts(source: SourceText, notices: string[]): Script[] {
  if (isOwnReport(source.text)) return [];
  if (isMinified(source.text)) {
    notices.push(`Skipped ${source.file}: it looks minified.`);
    return [];
  }
  try {
    return scriptsOf(source);
  } catch (error) {
    if (!(error instanceof UserError && (isPage(source.file) || isGenerated(source)))) throw error;
    notices.push(`Skipped ${error.message}`);
    return [];
  }
}
