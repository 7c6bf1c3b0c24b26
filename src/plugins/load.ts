// Finds the plugins that the settings list, and reads each by its kind.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';
import type { Plugin } from '../mutants/plugins.ts';

/** `stryker run --plugins` names its runners and checkers, whose work Allele does itself. */
const STRYKERS = /^(?:@stryker-mutator\/|(?:@[^/]+\/)?stryker-)[^.]*$/;
const RULES_FILE = /\.(?:ya?ml|json)$/i;

export async function loadPlugins(settings: { root: string; plugins: readonly string[] }): Promise<Plugin[]> {
  const { root, plugins: names } = settings;
  const plugins: Plugin[] = [];
  for (const name of names.filter((each) => !STRYKERS.test(each))) {
    if (isJar(name)) throw new UserError(jarAdvice(name));
    const local = path.resolve(root, name);
    const file = fs.statSync(local, { throwIfNoEntry: false })?.isFile()
      ? fs.realpathSync(local)
      : (await import('./module.ts')).resolvePlugin(name, root);
    if (plugins.some((plugin) => plugin.file === file)) continue;
    const content = RULES_FILE.test(file)
      ? { rules: (await import('./rules-file.ts')).parseRules(name, fs.readFileSync(file, 'utf8')) }
      : await (await import('./module.ts')).importPlugin(name, file);
    plugins.push({ name, file, rules: [], operators: [], filters: [], ...content });
  }
  return plugins;
}

export function isJar(name: string): boolean {
  return /\.jar$/i.test(name);
}

export function jarAdvice(name: string): string {
  return (
    `${name} is a jar, which works on bytecode, and Allele changes source. Write its operators on calls as a rules ` +
    'file, and its other operators and filters as a TypeScript or JavaScript module, with defineOperator and ' +
    'defineFilter from "allele/plugin". List those under "plugins" in allele.yaml; docs/plugins.md has examples.'
  );
}
