// Reads marv's export, with the reviews beside it.
import path from 'node:path';
import { z } from 'zod';
import { isRecord } from '../../../is-record.ts';
import { isId } from '../../../mutants/identity.ts';
import type { Status } from '../../../mutants/verdict.ts';
import { MARV_STATUS, type MarvPosition, type MarvReview } from '../../marv.ts';
import { readJson } from '../content.ts';
import { frameworkNamed } from '../frameworks.ts';
import { companion, hasKeys, shaped, type Finding, type Reader } from '../reader.ts';
import { optional, statusShape } from '../shapes.ts';
import type { SourceFile } from '../source-file.ts';
import { tidy } from '../sources.ts';
import { PIT_STATUSES } from './pit/xml.ts';

/** marv passes PIT's own words on. */
const STATUSES: Record<string, Status> = {
  ...PIT_STATUSES,
  ...Object.fromEntries(Object.entries(MARV_STATUS).map(([status, word]) => [word, status as Status])),
};

const position = z.object({ Line: z.int(), Char: z.int() });
const mutationShape = z.object({
  ID: z.string().default(''),
  FrameworkMutantID: optional(z.string()),
  Description: z.string().default(''),
  Operation: z.string(),
  Start: position,
  End: position,
  Status: statusShape(STATUSES),
  Replacement: z.string(),
});
const regionsShape = optional(z.array(z.object({ ID: z.string().default(''), Mutations: z.array(mutationShape) })));
const reviewsShape = z.array(
  z.object({
    MutationID: z.string(),
    FrameworkMutationID: z.string().default(''),
    Framework: z.string(),
    Review: z.string(),
  }),
);

export const marv: Reader = {
  recognise({ json }) {
    const hasRegions = (value: unknown): boolean => Array.isArray(value) && hasKeys(value[0], 'Mutations');
    return isRecord(json) && Object.values(json).some(hasRegions) ? 'generic' : undefined;
  },

  read({ json }, { file, sources, section }) {
    const findings = Object.entries(json as object).flatMap(([name, regions]) => {
      // The path stays as marv has it, which is from the source root.
      const source = { ...sources.open(name), path: tidy(name) };
      return (shaped(regionsShape, regions, name) ?? []).flatMap(({ ID, Mutations }) =>
        Mutations.map((mutation) => toFinding(mutation, ID, source)),
      );
    });
    const { name } = path.parse(file);
    const reviews = companion(file, `${name}-review.json`, readMarvReviews) ?? [];
    const lost = attachReviews(reviews, findings);
    const framework = section['framework'] ?? (frameworkNamed(name) && name);
    return {
      findings,
      about: { framework: framework ? { name: framework } : undefined },
      notes: lost > 0 ? [`${lost} of the reviews in ${name}-review.json name no single mutant here.`] : [],
    };
  },
};

export function readMarvReviews(file: string): MarvReview[] {
  return shaped(reviewsShape, readJson(file));
}

function toFinding(mutation: z.infer<typeof mutationShape>, region: string, source: SourceFile): Finding {
  const { ID, FrameworkMutantID, Description, Operation, Start, End, Status, Replacement } = mutation;
  const fromOne = ({ Line, Char }: MarvPosition) => ({ line: Line + 1, column: Char + 1 });
  const place = source.place({ start: fromOne(Start), end: fromOne(End) }, 'byte');
  // marv ends a replacement of whole lines with a line break that it does not mean.
  const { end } = place.location;
  const isWholeLines = Start.Char === 0 && End.Char > 0 && end.column > source.lineAt(end.line).length;
  const replacement = isWholeLines ? Replacement.replace(/\r?\n$/, '') : Replacement;
  const mutant: Finding['mutant'] = {
    id: isId(FrameworkMutantID ?? '') ? FrameworkMutantID : undefined,
    nativeId: FrameworkMutantID || undefined,
    mutatorName: Operation,
    description: Description || undefined,
    status: Status,
    // The format has no other way to say that the change is unknown.
    replacement: !source.state && replacement === source.textAt(place.location) ? undefined : replacement,
    marv: { id: ID, region },
    ...place,
  };
  if (mutant.replacement !== Replacement) mutant.marv!.replacement = Replacement;
  return { source, mutant };
}

/** Gives the number of reviews that fit no mutant, or several. */
function attachReviews(reviews: MarvReview[], findings: Finding[]): number {
  const byId = new Map<string, Finding['mutant'] | undefined>();
  for (const { mutant } of findings) byId.set(mutant.marv!.id, byId.has(mutant.marv!.id) ? undefined : mutant);
  let lost = 0;
  for (const { MutationID, Framework, Review } of reviews) {
    const mutant = byId.get(MutationID);
    if (mutant) [mutant.review, mutant.marv!.framework] = [Review, Framework];
    else lost++;
  }
  return lost;
}
