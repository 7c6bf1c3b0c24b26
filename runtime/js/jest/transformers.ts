// Runs the project's transformers in the host. So Babel or TypeScript loads once, and each file is transformed once.
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { serviceOf } from './language-service.ts';
import { jestPackage } from './packages.ts';
import { atOriginal } from './paths.ts';
import type { Config, TestFile, TransformAnswer, TransformRequest } from './plan.ts';

export interface Transformers {
  /** Jest's `ScriptTransformer` for a project. */
  of(project: number): Promise<any>;
  /** One that reads the project itself, where no file is switched. It writes only to the copy's cache. */
  unswitched(project: number): Promise<any>;
  /** Loads what it takes to transform this file. */
  warmUp(file: TestFile): void;
  /** What workers have had transformed so far, by the file's path. */
  requested(project: number): ReadonlyMap<string, TransformRequest>;
  /** Drops the transforms of edited files. Returns false if a compiler holds on to their old text. */
  forget(files: readonly string[]): Promise<boolean>;
  /** Answers one worker's requests. */
  attend(line: Duplex): void;
}

export function createTransformers(configs: readonly Config[]): Transformers {
  const loaded: Promise<any>[] = [];
  const originals: Promise<any>[] = [];
  const answers = new Map<string, Promise<TransformAnswer>>();
  const requested = configs.map(() => new Map<string, TransformRequest>());

  const create = (config: Config): Promise<any> => jestPackage('@jest/transform').createScriptTransformer(config);
  const of = (project: number): Promise<any> => (loaded[project] ??= create(configs[project]!));
  function unswitched(project: number): Promise<any> {
    const config = configs[project]!;
    return (originals[project] ??= create({
      ...atOriginal(config),
      cacheDirectory: config.cacheDirectory,
      cache: false,
    }));
  }

  async function transform({ project, method, args: [file, ...rest] }: TransformRequest): Promise<any> {
    try {
      return await (await of(project))[method](file, ...rest);
    } catch (error) {
      // Switching can change the types that TypeScript infers, so only an error against the original counts.
      if (!(error as { diagnosticText?: string } | undefined)?.diagnosticText) throw error;
      return (await unswitched(project))[method](atOriginal(file), ...rest);
    }
  }

  async function answer(request: TransformRequest): Promise<TransformAnswer> {
    if (request.method !== 'canTransformSync') requested[request.project]!.set(request.args[0] as string, request);
    try {
      const value = await transform(request);
      return { value: typeof value === 'object' ? { code: value.code } : value };
    } catch (error) {
      return { error: error instanceof Error ? error.message : String(error) };
    }
  }

  return {
    of,
    unswitched,
    requested: (project) => requested[project]!,
    async forget(files) {
      for (const [project, requests] of requested.entries()) {
        const transformer = await loaded[project];
        if ([...requests.keys()].some((file) => serviceOf(transformer, file))) return false;
      }
      const names = files.map((file) => JSON.stringify(file));
      for (const request of answers.keys()) if (names.some((name) => request.includes(name))) answers.delete(request);
      return true;
    },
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
