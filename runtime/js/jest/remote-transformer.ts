// A worker's `ScriptTransformer`: Jest's own, but with the transforming left to the host.
import fs from 'node:fs';
import { jestPackage } from './packages.ts';
import { type Config, TRANSFORM_LINE, type TransformAnswer, type TransformRequest } from './plan.ts';

const { readSync, writeFileSync } = fs;
const { parse, stringify } = JSON;
const NEWLINE = 10;

/** Blocks, as `require` does. */
function ask(request: TransformRequest): unknown {
  writeFileSync(TRANSFORM_LINE, `${stringify(request)}\n`);
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== NEWLINE) {
    const chunk = Buffer.allocUnsafe(2 ** 16);
    const length = readSync(TRANSFORM_LINE, chunk);
    if (length === 0) process.exit(1);
    chunks.push(chunk.subarray(0, length));
  }
  const answer = parse(Buffer.concat(chunks).toString()) as TransformAnswer;
  if ('error' in answer) throw new Error(answer.error);
  return answer.value;
}

export async function remoteTransformer(project: number, config: Config): Promise<any> {
  const transformer = await jestPackage('@jest/transform').createScriptTransformer({ ...config, transform: [] });
  const patterns = (config.transform as string[][]).map(([pattern]) => new RegExp(pattern!));
  const ignored = (config.transformIgnorePatterns as string[]).map((pattern) => new RegExp(pattern));
  const shouldTransform = (file: string): boolean =>
    patterns.some((pattern) => pattern.test(file)) && !ignored.some((pattern) => pattern.test(file));

  // Jest's own memory goes by a file's time, which costs a system call at each load.
  const known = new Map<string, { source: string; result: unknown }>();
  const transform = transformer.transform.bind(transformer);

  return Object.assign(transformer, {
    shouldTransform,
    transform(file: string, options: unknown, source: string) {
      if (known.get(file)?.source !== source) known.set(file, { source, result: transform(file, options, source) });
      return known.get(file)!.result;
    },
    forgetEdited: () => transformer._cache.transformedFiles.clear(),
    transformSource: (...args: unknown[]) => ask({ project, method: 'transformSource', args }),
    transformSourceAsync: async (...args: unknown[]) => ask({ project, method: 'transformSourceAsync', args }),
    canTransformSync: (file: string) =>
      !shouldTransform(file) || ask({ project, method: 'canTransformSync', args: [file] }),
  });
}
