// Reads a session of mutant, for Ruby.
import { z } from 'zod';
import type { Status } from '../../../mutants/verdict.ts';
import { hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { carryOver, changedLines } from '../reprint.ts';
import { optional } from '../shapes.ts';
import type { SourceFile } from '../source-file.ts';

const isolationShape = z.object({
  timeout: z.unknown().optional(),
  exception: z.unknown().optional(),
  process_status: optional(z.object({ exitstatus: optional(z.int()) })),
  value: optional(z.object({ passed: z.boolean() })),
});
const mutationShape = z.object({
  mutation_type: z.string(),
  mutation_identification: z.string(),
  mutation_source: z.string(),
  runtime: optional(z.number()),
  isolation_result: isolationShape,
});
const subjectShape = z.object({
  identification: z.string(),
  expression_syntax: optional(z.string()),
  source_path: z.string(),
  source: z.string(),
  tests: z.array(z.string()).default([]),
  coverage_results: z.array(z.object({ mutation_result: mutationShape })),
});
const rootShape = z.object({ mutant_version: optional(z.string()), subject_results: z.array(subjectShape) });

export const mutant: Reader = {
  recognise: ({ json }) => (hasKeys(json, 'subject_results') ? 'mutant' : undefined),

  read({ json }, { sources }) {
    const { mutant_version: version, subject_results: subjects } = shaped(rootShape, json);
    const findings = subjects.flatMap((subject) => findingsOf(subject, sources.open(subject.source_path)));
    return { findings, about: { framework: { name: 'mutant', version } } };
  },
};

function findingsOf(subject: z.infer<typeof subjectShape>, source: SourceFile): Finding[] {
  const line = Number(/:(\d{1,9})$/.exec(subject.identification)?.[1] ?? 1);
  const lines: [number, number] = [line, lastLineOf(source, line)];
  const covering = subject.tests.map((name) => ({ file: '', name }));
  // The other types are control runs.
  const evil = subject.coverage_results
    .map((each) => each.mutation_result)
    .filter((each) => each.mutation_type === 'evil');
  return evil.map(
    ({ mutation_identification: nativeId, mutation_source: after, runtime, isolation_result: result }) => {
      const reprinted = changedLines(subject.source, after);
      const change = carryOver(source, { before: subject.source, after, comments: 'hashes', lines }) ?? {
        location: source.wholeLine(line),
        ...reprinted,
        caveat: 'The change is somewhere in this method, and is shown as mutant reprinted it.',
      };
      const duration = runtime && Math.round(runtime * 1000);
      return {
        source,
        definition: subject.expression_syntax,
        identity: `${reprinted.original}\0${reprinted.replacement}`,
        tests: { covering },
        // It names no operators.
        mutant: { nativeId, mutatorName: 'evil', status: statusOf(result), duration, ...change },
      };
    },
  );
}

/** Where the method that starts on a line ends, going by indentation. */
function lastLineOf(source: SourceFile, first: number): number {
  const margin = source.lineAt(first).search(/\S/);
  const { line: last } = source.positionAt(source.text.length);
  for (let line = first + 1; line < last; line++) {
    const text = source.lineAt(line);
    const isOuter = text.trim() !== '' && text.search(/\S/) <= margin;
    if (isOuter && !/^\s*(#|\)|rescue\b|else\b|ensure\b)/.test(text)) return /^\s*end\b/.test(text) ? line : line - 1;
  }
  return last;
}

function statusOf({ timeout, exception, process_status: process, value }: z.infer<typeof isolationShape>): Status {
  if (timeout != null) return 'Timeout';
  if (exception != null || (process && process.exitstatus !== 0)) return 'RuntimeError';
  return value?.passed ? 'Survived' : 'Killed';
}
