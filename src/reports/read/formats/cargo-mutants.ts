// Reads cargo-mutants' `outcomes.json`, and `mutants.json` beside it for what has yet to be tested.
import { z } from 'zod';
import { isRecord } from '../../../is-record.ts';
import type { Status } from '../../../mutants/verdict.ts';
import { readJson } from '../content.ts';
import { hunksOf, withSources } from '../hunks.ts';
import { companion, hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { locationShape, optional, statusShape } from '../shapes.ts';
import type { SourceFile } from '../source-file.ts';

const STATUSES: Record<string, Status> = {
  CaughtMutant: 'Killed',
  MissedMutant: 'Survived',
  Timeout: 'Timeout',
  Unviable: 'CompileError',
  Failure: 'RuntimeError',
  Success: 'Pending',
};
const status = statusShape(STATUSES);

const text = optional(z.string());
/** Early versions give a line and no span, and name the function in place. */
const mutantShape = z.object({
  file: z.string(),
  span: optional(locationShape),
  line: optional(z.int()),
  function: optional(z.union([z.string(), z.object({ function_name: z.string(), return_type: text })])),
  return_type: text,
  replacement: z.string(),
  genre: z.string().default('FnValue'),
  name: text,
  diff: text,
});
const outcomeShape = z.object({
  summary: text,
  phase_results: z.array(z.object({ phase: z.string(), cargo_result: z.unknown().optional() })).default([]),
});
const rootShape = z.object({
  outcomes: z.array(z.looseObject({ scenario: z.unknown() })),
  cargo_mutants_version: text,
});

type Planned = z.infer<typeof mutantShape>;

export const cargoMutants: Reader = {
  recognise({ json }) {
    const outcomes = isRecord(json) && json['outcomes'];
    const fits = Array.isArray(outcomes) && (hasKeys(outcomes[0], 'scenario') || hasKeys(json, 'total_mutants'));
    return fits ? 'cargo-mutants' : undefined;
  },

  read({ json }, { file, sources }) {
    const { outcomes, cargo_mutants_version: version } = shaped(rootShape, json);
    const plan = companion(file, 'mutants.json', (each) => shaped(z.array(mutantShape), readJson(each))) ?? [];
    const tested = outcomes.flatMap((outcome, index) => {
      if (!hasKeys(outcome.scenario, 'Mutant')) return [];
      const { Mutant } = outcome.scenario;
      const at = ['outcomes', index];
      const planned = shaped(mutantShape, hasKeys(Mutant, 'mutation') ? Mutant['mutation'] : Mutant, ...at, 'scenario');
      const nativeStatus = summaryOf(shaped(outcomeShape, outcome, ...at));
      return { planned, nativeStatus, status: shaped(status, nativeStatus, ...at, 'summary') };
    });

    const diffs = new Map(plan.map((planned) => [keyOf(planned), planned.diff]));
    const done = new Set(tested.map(({ planned }) => keyOf(planned)));
    const waiting = plan.filter((planned) => !done.has(keyOf(planned)));
    const all = [...tested, ...waiting.map((planned) => ({ planned, status: 'Pending' as const }))];
    const findings = withSources(
      all.map(({ planned, ...verdict }) => {
        const hunks = hunksOf(diffs.get(keyOf(planned)) ?? '');
        return { planned, verdict, hunks, onDisk: sources.open(planned.file) };
      }),
    ).map(({ planned, verdict, source }) => toFinding(planned, verdict, source));
    return { findings, about: { framework: { name: 'cargo-mutants', version } } };
  },
};

function keyOf({ file, span, line, genre, replacement }: Planned): string {
  return JSON.stringify([file, span ?? line, genre, replacement]);
}

/** The earliest versions have no summary. */
function summaryOf({ summary, phase_results: phases }: z.infer<typeof outcomeShape>): string | undefined {
  const last = phases.at(-1);
  if (summary !== undefined || !last) return summary;
  if (last.cargo_result === 'Timeout') return 'Timeout';
  if (last.cargo_result === 'Success') return last.phase === 'Test' ? 'MissedMutant' : 'Success';
  return last.phase === 'Test' ? 'CaughtMutant' : 'Unviable';
}

function toFinding(planned: Planned, verdict: { status: Status }, source: SourceFile): Finding {
  const { span, line = 1, replacement, genre, name } = planned;
  const owner = planned.function;
  const definition = typeof owner === 'object' ? owner.function_name : owner;
  const change = span
    ? { ...source.place(span, 'codePoint'), replacement }
    : { location: source.wholeLine(line), caveat: 'This version of cargo-mutants gives only the function’s line.' };

  const returns = (typeof owner === 'object' ? owner.return_type : planned.return_type) ?? '';
  const what = genre === 'FnValue' ? `${definition} ${returns}`.trim() : source.textAt(change.location) || genre;
  const where = definition && genre !== 'FnValue' ? ` in ${definition}` : '';
  const words = `${replacement ? `replace ${what} with ${replacement}` : `delete ${what}`}${where}`;
  const description = name?.replace(/^.*?:\d+:\d+: /, '') ?? words;
  return { source, definition, mutant: { nativeId: name, mutatorName: genre, description, ...verdict, ...change } };
}
