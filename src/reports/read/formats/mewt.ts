// Reads Mewt's database.
import { z } from 'zod';
import { UserError } from '../../../errors.ts';
import { positionsIn } from '../../positions.ts';
import { shaped, type Finding, type Reader } from '../reader.ts';
import { optional, statusShape } from '../shapes.ts';

const status = statusShape({ TestFail: 'Killed', Uncaught: 'Survived', Timeout: 'Timeout', Skipped: 'Ignored' });

const SLUGS = new Map(
  Object.entries({
    ER: 'Replaced a statement with an error',
    CR: 'Commented a statement out',
    IF: 'Made a condition false',
    IT: 'Made a condition true',
    WF: 'Made a loop’s condition false',
    AS: 'Swapped arguments',
    LC: 'Swapped `break` and `continue`',
    BL: 'Flipped a boolean',
    NR: 'Removed a negation',
    AOS: 'Changed an arithmetic operator',
    BOS: 'Changed a bitwise operator',
    LOS: 'Changed a logical operator',
    COS: 'Changed a comparison',
    SOS: 'Changed a shift',
    AAOS: 'Changed an arithmetic assignment',
    BAOS: 'Changed a bitwise assignment',
    SAOS: 'Changed a shift assignment',
  }),
);

// As text, a file would lose its byte-order mark, which the offsets count.
const TARGETS = 'SELECT id, path, CAST(text AS BLOB) AS bytes FROM targets ORDER BY id DESC';
const MUTANTS = `
  SELECT mutants.id, target_id, byte_offset, length(CAST(old_text AS BLOB)) AS length, new_text, mutation_slug,
    status, duration_ms
  FROM mutants LEFT JOIN outcomes ON mutant_id = mutants.id ORDER BY target_id DESC, mutants.id`;

const targetShape = z.object({ id: z.int(), path: z.string(), bytes: z.instanceof(Uint8Array) });
const mutantShape = z.object({
  id: z.int(),
  target_id: z.int(),
  byte_offset: z.int(),
  length: z.int(),
  new_text: z.string(),
  mutation_slug: z.string(),
  status: optional(z.string()),
  duration_ms: optional(z.number()),
});

export const mewt: Reader = {
  recognise: ({ database }) =>
    ['targets', 'mutants', 'outcomes'].every((table) => database?.tables.includes(table)) ? 'mewt' : undefined,

  read({ database }, { sources }) {
    const targets = new Map(
      shaped(z.array(targetShape), database!.rows(TARGETS), 'targets').map(({ id, path, bytes }) => {
        const source = sources.quoted(path, Buffer.from(bytes).toString());
        return [id, { source, inBytes: positionsIn(Buffer.from(bytes).toString('latin1')) }];
      }),
    );
    const findings = shaped(z.array(mutantShape), database!.rows(MUTANTS), 'mutants').map((row): Finding => {
      const { source, inBytes } = targets.get(row.target_id) ?? {};
      if (!source || !inBytes) throw new UserError(`It is damaged: mutant ${row.id} has no target.`);
      const [start, end] = [inBytes.positionAt(row.byte_offset), inBytes.positionAt(row.byte_offset + row.length)];
      const mutant: Finding['mutant'] = {
        nativeId: String(row.id),
        mutatorName: row.mutation_slug,
        description: SLUGS.get(row.mutation_slug),
        replacement: row.new_text,
        status: row.status === undefined ? 'Pending' : shaped(status, row.status, 'outcomes', row.id),
        nativeStatus: row.status,
        statusReason: row.status === 'Skipped' ? 'a more severe mutant on this line survived' : undefined,
        duration: row.duration_ms,
        ...source.place({ start, end }, 'byte'),
      };
      return { source, mutant };
    });
    return { findings };
  },
};
