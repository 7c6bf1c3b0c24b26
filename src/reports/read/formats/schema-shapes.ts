// The report schema as tools really write it, old versions included.
import { z } from 'zod';
import { isRecord } from '../../../is-record.ts';
import type { Status } from '../../../mutants/verdict.ts';
import { locationShape, optional, positionShape, statusShape } from '../shapes.ts';

const STATUSES: Record<string, Status> = {
  Killed: 'Killed',
  Timeout: 'Timeout',
  Survived: 'Survived',
  NoCoverage: 'NoCoverage',
  CompileError: 'CompileError',
  RuntimeError: 'RuntimeError',
  Ignored: 'Ignored',
  Pending: 'Pending',
  TimedOut: 'Timeout',
  BuildError: 'CompileError',
  Skipped: 'Ignored',
  NotRun: 'Pending',
};

const text = optional(z.string());
const word = z.union([z.string(), z.number().transform(String)]);
/** PHP writes an empty object as a list, and a list with gaps as an object. */
const entries = z.custom<Record<string, unknown>>(
  (value) => isRecord(value) || Array.isArray(value),
  'expected object',
);
const testIds = optional(z.union([z.array(word), z.record(z.string(), word).transform((ids) => Object.values(ids))]));

export const rootShape = z.looseObject({
  schemaVersion: word.default('1'),
  files: entries,
  testFiles: optional(entries),
  projectRoot: text,
  thresholds: z.object({ high: z.number(), low: z.number() }).catch({ high: 80, low: 60 }),
  framework: optional(z.looseObject({ name: z.string(), version: text })),
});

const mutantShape = z.looseObject({
  id: word,
  mutatorName: z.string(),
  status: statusShape(STATUSES),
  location: locationShape,
  replacement: text,
  description: text,
  statusReason: text,
  coveredBy: testIds,
  killedBy: testIds,
  static: optional(z.boolean()),
  duration: optional(z.number()),
  testsCompleted: optional(z.number()),
  nativeId: text,
  nativeStatus: text,
  caveat: text,
  original: text,
  review: text,
  marv: optional(z.object({ id: z.string(), region: z.string(), replacement: text, framework: text })),
});

export type GivenMutant = z.infer<typeof mutantShape>;

/** Compiled, as it checks every mutant. */
export const fileShape = z.compile(
  z.looseObject({
    language: z.string().exactOptional(),
    source: text,
    sourceState: optional(z.enum(['missing', 'partial'])),
    mutants: z.array(mutantShape),
  }),
);

export const testFileShape = z.compile(
  z.object({
    source: text,
    tests: z.array(
      z.object({
        id: word,
        name: z.string(),
        location: optional(z.object({ start: positionShape, end: optional(positionShape) })),
      }),
    ),
  }),
);
