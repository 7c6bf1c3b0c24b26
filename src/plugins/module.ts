// Imports a code plugin, in TypeScript or JavaScript, on any Node that Allele runs on.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createJiti } from 'jiti';
import { cacheFolder } from '../cache.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import * as api from './api.ts';
import { blame, type Exported, readExports } from './exports.ts';

/** The file of a plugin that is named as an import would name it. */
export function resolvePlugin(name: string, root: string): string {
  const jiti = createJiti(path.join(root, 'package.json'), { fsCache: false });
  const local = path.resolve(root, name);
  const url = jiti.esmResolve(name, { try: true }) ?? jiti.esmResolve(local, { try: true });
  if (url?.startsWith('file:')) return fs.realpathSync(fileURLToPath(url));
  const folder = path.dirname(local);
  const neighbours = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];
  const others = neighbours.filter((each) => each !== path.basename(local));
  const advice = didYouMean(path.basename(local), others) || ' Give its path from the project, or install it.';
  throw new UserError(`The plugin "${name}" is neither a file nor an installed package.${advice}`);
}

export async function importPlugin(name: string, file: string): Promise<Exported> {
  const jiti = createJiti(file, {
    fsCache: cacheFolder('plugins'),
    // A watching run must see an edit, and a Java project has no `node_modules` to find Allele in.
    moduleCache: false,
    virtualModules: { 'allele/plugin': { ...api } },
    interopDefault: false,
  });
  let exported: unknown;
  try {
    exported = await jiti.evalModule(fs.readFileSync(file, 'utf8'), {
      filename: file,
      async: true,
      forceTranspile: true,
    });
  } catch (error) {
    throw blame({ name, file }, 'cannot be loaded', error);
  }
  return readExports({ name, file }, exported);
}
