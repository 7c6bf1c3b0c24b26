// Reads mutest-rs' `mutations.json`, and the verdicts in `evaluation.json` beside it.
import type { Location } from 'mutation-testing-report-schema/api';
import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { readJson } from '../content.ts';
import { companion, hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { indented, type Shown } from '../reprint.ts';
import { optional, statusShape } from '../shapes.ts';
import { countingBom, edited, type Place, type SourceFile } from '../source-file.ts';

const status = statusShape({ D: 'Killed', '-': 'Survived', '.': 'NoCoverage', T: 'Timeout', C: 'RuntimeError' });

const pair = z.tuple([z.int(), z.int()]).transform(([line, column]) => ({ line, column }));
const spanShape = z.object({ path: z.string(), begin: pair, end: pair });
const mutationShape = z.object({
  mutation_id: z.int().positive(),
  mutation_op: z.string(),
  display_name: z.string(),
  origin_span: spanShape,
  substs: z.array(
    z.object({
      substitute: z.object({ replacement: z.string() }),
      location: optional(z.object({ kind: z.enum(['replace', 'insert_before', 'insert_after']), span: spanShape })),
    }),
  ),
});
const rootShape = z.object({ format_version: z.int().default(1), mutations: z.array(mutationShape) });
const matrixShape = z.object({ overall_detections: z.string(), test_detections: z.array(z.string()).default([]) });
const evaluationShape = z.object({
  tests: z.array(z.object({ name: z.string() })).default([]),
  mutation_runs: z.array(z.object({ mutation_detection_matrix: matrixShape })),
});

export const mutest: Reader = {
  recognise({ json }) {
    if (!hasKeys(json, 'mutations') || !Array.isArray(json['mutations'])) return undefined;
    return 'format_version' in json || hasKeys(json['mutations'][0], 'mutation_id') ? 'mutest-rs' : undefined;
  },

  read({ json }, { file, sources }) {
    const { format_version: version, mutations } = shaped(rootShape, json);
    if (version !== 1) throw new UserError(`Its format_version is ${version}, and Allele reads version 1.`);
    const evaluation = companion(file, 'evaluation.json', (each) => shaped(evaluationShape, readJson(each)));
    const matrix = evaluation?.mutation_runs[0]?.mutation_detection_matrix;

    const findings = mutations.map((mutation): Finding => {
      const index = mutation.mutation_id - 1;
      const source = sources.open(mutation.origin_span.path);
      const nativeStatus = matrix?.overall_detections[index];
      const killers = evaluation?.tests.filter((_, test) => matrix?.test_detections[test]?.[index] === 'D');
      const mutant: Finding['mutant'] = {
        nativeId: String(mutation.mutation_id),
        mutatorName: mutation.mutation_op,
        description: mutation.display_name,
        status: nativeStatus ? shaped(status, nativeStatus, 'overall_detections', index) : 'Pending',
        nativeStatus,
        ...changeOf(mutation, source),
      };
      return { source, mutant, tests: { killing: killers?.map(({ name }) => ({ file: '', name })) } };
    });
    return { findings };
  },
};

/** One edit that makes all the substitutions. */
function changeOf({ origin_span: origin, substs }: z.infer<typeof mutationShape>, source: SourceFile): Shown {
  const placeOf = ({ begin: start, end }: typeof origin): Place =>
    source.place(countingBom(source, { start, end }), 'codePoint');
  const parts = substs.map(({ substitute, location: { kind, span } = { kind: 'replace', span: origin } }) => {
    const { location, caveat } = placeOf(span);
    const point = kind === 'insert_before' ? location.start : location.end;
    const range: Location = kind === 'replace' ? location : { start: point, end: point };
    const code = `${kind === 'insert_after' ? '\n' : ''}${substitute.replacement}${kind === 'insert_before' ? '\n' : ''}`;
    const [start, end] = [source.offsetAt(range.start), source.offsetAt(range.end)];
    return { range, caveat, start, end, code: indented(code, source, start), isHere: span.path === origin.path };
  });
  const here = parts.filter(({ isHere }) => isHere).sort((a, b) => a.start - b.start || a.end - b.end);
  const [first] = here;
  if (!first) return { ...placeOf(origin), caveat: 'The change is made in another file.' };

  const overlaps = here.some(({ start }, index) => start < (here[index - 1]?.end ?? 0));
  if (source.state || overlaps || here.length < parts.length) {
    const caveat = parts.length > 1 ? `Only the first of its ${parts.length} changes is shown.` : first.caveat;
    return { location: first.range, replacement: first.code, caveat };
  }
  const pieces = here.map(({ end, code }, index) => code + source.text.slice(end, here[index + 1]?.start ?? end));
  const edit = { start: first.start, end: here.at(-1)!.end, replacement: pieces.join('') };
  return { ...edited(source, edit), caveat: here.find(({ caveat }) => caveat)?.caveat };
}
