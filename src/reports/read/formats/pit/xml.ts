// Parses PIT's `mutations.xml`.
import { z } from 'zod';
import { UserError } from '../../../../errors.ts';
import type { Status } from '../../../../mutants/verdict.ts';
import { CUT_OFF } from '../../json.ts';
import { shaped } from '../../reader.ts';
import { statusShape } from '../../shapes.ts';

export const PIT_STATUSES: Record<string, Status> = {
  KILLED: 'Killed',
  SURVIVED: 'Survived',
  NO_COVERAGE: 'NoCoverage',
  TIMED_OUT: 'Timeout',
  NON_VIABLE: 'CompileError',
  RUN_ERROR: 'RuntimeError',
  MEMORY_ERROR: 'RuntimeError',
  EQUIVALENT: 'Ignored',
  NOT_STARTED: 'Pending',
  STARTED: 'Pending',
};

const DEEPEST = 100;

const text = z.string().default('');
const number = z
  .string()
  .regex(/^-?\d{1,9}$/, 'expected a number')
  .transform(Number);
const mutationShape = z.object({
  status: statusShape(PIT_STATUSES),
  nativeStatus: z.string(),
  numberOfTestsRun: number.optional(),
  sourceFile: z.string(),
  mutatedClass: z.string(),
  mutatedMethod: text,
  methodDescription: text,
  lineNumber: number,
  mutator: z.string(),
  description: text,
  indexes: z.array(number),
  killingTest: text,
  killingTests: text,
  succeedingTests: text,
  coveringTests: text,
});

export type Mutation = z.infer<typeof mutationShape>;

export async function parseMutations(xml: string): Promise<Mutation[]> {
  if (xml.lastIndexOf('</mutations') < 0 && !/<mutations[^<>]*\/>/.test(xml)) throw new UserError(CUT_OFF);
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const mutations: Mutation[] = [];
  let fields: Record<string, unknown> = {};
  let indexes: string[] = [];
  let [content, depth] = ['', 0];

  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > DEEPEST) throw new UserError(`It is nested more than ${DEEPEST} levels deep.`);
    if (name === 'mutation') [fields, indexes] = [{ ...attributes, nativeStatus: attributes['status'] }, []];
    content = '';
  });
  parser.on('text', (piece) => (content += piece));
  parser.on('cdata', (piece) => (content += piece));
  parser.on('closetag', ({ name }) => {
    depth--;
    if (name === 'index') indexes.push(content.trim());
    else if (name !== 'mutation') fields[name] = content.trim();
    else mutations.push(shaped(mutationShape, { ...fields, indexes }, `line ${parser.line}`));
  });
  parser.on('error', ({ message }) => {
    // PIT copies control characters from the names of tests, which XML forbids.
    if (!/disallowed character|malformed character entity/.test(message))
      throw new UserError(`It is not valid XML: ${message}`);
  });
  parser.write(xml.trimStart()).close();
  return mutations;
}

/** PIT's own identity for a mutant. */
export function keyOf(
  mutation: Pick<Mutation, 'mutatedClass' | 'mutatedMethod' | 'methodDescription' | 'mutator' | 'indexes'>,
): string {
  const { mutatedClass, mutatedMethod, methodDescription, mutator, indexes } = mutation;
  return `${mutatedClass}::${mutatedMethod}${methodDescription}:${mutator}:${indexes.join()}`;
}

export function isInLambda({ mutatedMethod }: Mutation): boolean {
  return mutatedMethod.startsWith('lambda$');
}
