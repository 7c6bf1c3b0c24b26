// Finds the mutants of JavaScript and TypeScript files.
import { collectMutants, type Mutagen } from '../../mutants/collect.ts';
import { readInstructions } from '../../mutants/comments.ts';
import type { Finder, Findings } from '../../mutants/language.ts';
import { operatorWords, selectOperators } from '../../mutants/selection.ts';
import { fit } from './fit.ts';
import { machineWritten } from './machine-written.ts';
import { catalogue } from './operators/catalogue.ts';
import { parse } from './parse.ts';
import { type JsSite, sitesOf } from './sites.ts';

export const finder: Finder = {
  operatorWords: operatorWords(catalogue),
  async find(texts, choice) {
    const mutagen: Mutagen<JsSite> = { selection: selectOperators(catalogue, choice.operators), filters: [], fit };
    const findings: Findings = { sources: [], notices: [] };
    for (const source of texts) {
      const kind = machineWritten(source.text);
      if (kind) {
        findings.notices.push(`Skipped ${source.file}: it looks ${kind}.`);
        continue;
      }
      const { program, comments } = parse(source);
      const { instructions, notices } = readInstructions(source, comments, catalogue);
      const mutants = collectMutants({ ...source, sites: sitesOf(source, program), instructions }, mutagen);
      findings.sources.push({ ...source, mutants });
      findings.notices.push(...notices);
    }
    return findings;
  },
};
