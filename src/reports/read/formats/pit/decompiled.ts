// Shows what an exported mutant changed, by comparing its decompiled method with the original's.
import { UserError } from '../../../../errors.ts';
import { counted } from '../../../write/words.ts';
import type { Context } from '../../reader.ts';
import { exportedClasses } from './exported.ts';
import type { Mutation } from './xml.ts';

export interface Method {
  before: string;
  after: string;
}

export interface Decompiled {
  methods: Map<Mutation, Method>;
  notes: string[];
}

export async function decompileMutants(mutations: Mutation[], { file, section, onWait }: Context): Promise<Decompiled> {
  const { decompiler } = await import('./vineflower.ts');
  const vineflower = decompiler();
  const pending: [Mutation, () => string | undefined, () => string | undefined][] = [];
  const notes: string[] = [];
  try {
    for (const { mutation, before, after } of exportedClasses(mutations, file, section))
      pending.push([mutation, vineflower.add(before), vineflower.add(after)]);
    await vineflower.run((count) =>
      onWait?.(`Decompiling ${counted(count, 'method')} for PIT’s mutants. This is done once.`),
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    notes.push(`Its exported classes were not all decompiled. ${error.message}`);
  }

  const methods: Decompiled['methods'] = new Map();
  for (const [mutation, ...sides] of pending) {
    const [before, after] = sides.map((side) => usable(side()));
    if (before && after && before !== after) methods.set(mutation, { before, after });
  }
  return { methods, notes };
}

/** Without what the decompiler adds to every line, and authors seldom write. */
function usable(code: string | undefined): string | undefined {
  if (code?.includes("Couldn't be decompiled")) return undefined;
  return code
    ?.replace(/^(import|\s*\/\/ \$VF:) .*\r?\n/gm, '')
    .replace(/"(?:\\.|[^"\\\n])*"|\b(this\.)/g, (text, self) => (self ? '' : text));
}
