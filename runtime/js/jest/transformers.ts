// Runs the project's transformers in the host. So Babel or TypeScript loads once, and each file is transformed once.
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { jestPackage } from './packages.ts';
import type { Config, TestFile, TransformAnswer, TransformRequest } from './plan.ts';

export interface Transformers {
  /** Jest's `ScriptTransformer` for a project. */
  of(project: number): Promise<any>;
  /** Loads what it takes to transform this file. */
  warmUp(file: TestFile): void;
  /** Answers one worker's requests. */
  attend(line: Duplex): void;
}

export function createTransformers(configs: readonly Config[]): Transformers {
  const loaded: Promise<any>[] = [];
  const answers = new Map<string, Promise<TransformAnswer>>();
  const of = (project: number): Promise<any> =>
    (loaded[project] ??= jestPackage('@jest/transform').createScriptTransformer(configs[project]));

  async function answer({ project, method, args }: TransformRequest): Promise<TransformAnswer> {
    try {
      const value = await (await of(project))[method](...args);
      return { value: typeof value === 'object' ? { code: value.code } : value };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  return {
    of,
    warmUp({ project, path }) {
      if (loaded[project]) return;
      // Babel loads its settings and presets for a cache key. Any error comes again when the file is asked for.
      of(project)
        .then((transformer) => transformer._getCacheKey('', path, { instrument: false }))
        .catch(() => {});
    },
    attend(line) {
      // The engine kills workers in mid-sentence.
      line.on('error', () => {});
      createInterface({ input: line })
        .on('error', () => {})
        .on('line', async (request) => {
          if (line.readableEnded) return;
          if (!answers.has(request)) answers.set(request, answer(JSON.parse(request) as TransformRequest));
          line.write(`${JSON.stringify(await answers.get(request))}\n`);
        });
    },
  };
}
