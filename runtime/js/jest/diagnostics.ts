// Asks ts-jest whether a real edit would compile. Switched code has no type errors, but in a plain run one is a failure.
import fs from 'node:fs';
import path from 'node:path';
import { serviceOf } from './language-service.ts';
import { atOriginal, copy, original } from './paths.ts';
import type { Config, TransformRequest } from './plan.ts';
import type { Transformers } from './transformers.ts';

export function reportsDiagnostics({ transform, globals }: Config): boolean {
  const isOn = (options?: Config): boolean => ({ ...globals?.['ts-jest'], ...options }).diagnostics !== false;
  return (transform as [string, string, Config?][]).some(
    ([, file, options]) => /[\\/]ts-jest[\\/]/.test(file) && isOn(options),
  );
}

/** Gives the first error that `text`, in place of the project's `file`, causes in a file that the tests load. */
export function diagnoser(
  configs: readonly Config[],
  transformers: Transformers,
): (file: string, text: string) => Promise<string | undefined> {
  async function diagnose(project: number, file: string, text: string): Promise<string | undefined> {
    const loaded = transformers.requested(project);
    const own = loaded.get(path.join(copy, file));
    if (!own || !serviceOf(await transformers.of(project), path.join(copy, file))) return undefined;
    const checker = await transformers.unswitched(project);
    const errorIn = async ({ method, args: [inCopy, , options] }: TransformRequest, edited?: string) => {
      const at = atOriginal(inCopy as string);
      try {
        await checker[method](at, edited ?? fs.readFileSync(at, 'utf8'), options);
        return undefined;
      } catch (error) {
        return (error as { diagnosticText?: string }).diagnosticText;
      }
    };
    const edited = path.join(original, file);
    const declarations = (): string =>
      serviceOf(checker, edited).getEmitOutput(edited, true, true).outputFiles.at(-1)?.text;

    if ((await errorIn(own)) !== undefined) return undefined;
    const usual = declarations();
    try {
      const error = await errorIn(own, text);
      if (error !== undefined || (usual !== undefined && declarations() === usual)) return error;
      for (const other of loaded.values()) {
        const elsewhere = other === own ? undefined : await errorIn(other);
        if (elsewhere !== undefined) return elsewhere;
      }
      return undefined;
    } finally {
      await errorIn(own);
    }
  }

  return async (file, text) => {
    for (const [project, config] of configs.entries()) {
      const error = reportsDiagnostics(config) ? await diagnose(project, file, text) : undefined;
      if (error !== undefined) return error;
    }
    return undefined;
  };
}
