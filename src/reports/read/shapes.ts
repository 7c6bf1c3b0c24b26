// The shapes that several formats share.
import { z } from 'zod';
import type { Status } from '../../mutants/verdict.ts';

export const positionShape = z.object({ line: z.int(), column: z.int() });
export const locationShape = z.object({ start: positionShape, end: positionShape });

/** Tools write `null` for what is absent. */
export function optional<T>(shape: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return z.union([shape, z.null().transform(() => undefined)]).optional();
}

/** A word that the table lacks is refused: any guess could change the score. */
export function statusShape(table: Record<string, Status>): z.ZodType<Status> {
  return z.enum(Object.keys(table), { error: unknownStatus }).transform((word) => table[word]!);
}

function unknownStatus({ input }: { input?: unknown }): string {
  return `${JSON.stringify(input)?.slice(0, 60) ?? 'nothing'} is not a known status`;
}
