// Sorts the modules that load ahead of the tests. A loader stays for the worker's life. Set-up runs in every trial.
import fs from 'node:fs';
import path from 'node:path';

const LOADERS =
  `@babel/register @esbuild-kit @oxc-node @swc-node @swc/register coffeescript dotenv esbuild-register esm jiti
  module-alias source-map-support sucrase ts-node tsconfig-paths tsimp tsx`.split(/\s+/);

export function isLoader(specifier: string): boolean {
  return specifier.startsWith('data:') || LOADERS.some((name) => `${specifier}/`.startsWith(`${name}/`));
}

export interface Preload {
  how: 'require' | 'import';
  specifier: string;
}

/** Takes the set-up out of Node's options, in the order in which Node would load it. Each option is one word. */
export function splitPreloads(all: readonly string[]): { options: string[]; setUp: Preload[] } {
  const options: string[] = [];
  const setUp: Preload[] = [];
  for (const option of all) {
    const [, how, specifier] = /^--(require|import)=(.*)$/s.exec(option) ?? [];
    if (specifier === undefined || isLoader(specifier)) options.push(option);
    else setUp.push({ how: how as Preload['how'], specifier });
  }
  return { options, setUp: setUp.toSorted((one, other) => other.how.localeCompare(one.how)) };
}

/** Those of the specifiers that are files of the project. */
export function localFiles(specifiers: readonly string[]): string[] {
  return specifiers
    .flatMap((specifier) => ['', '.js', '.cjs', '.ts'].map((extension) => path.resolve(specifier + extension)))
    .filter((file) => fs.existsSync(file));
}
