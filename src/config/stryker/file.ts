// Finds and loads Stryker's configuration file.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { UserError } from '../../errors.ts';
import { isRecord } from '../../is-record.ts';

/** In the order in which Stryker 10 looks for them. */
const NAMES = ['stryker.conf', 'stryker.config', '.stryker.conf', '.stryker.config'].flatMap((stem) =>
  ['json', 'js', 'mjs', 'cjs'].map((extension) => `${stem}.${extension}`),
);

export function findStrykerFile(root: string): string | undefined {
  return NAMES.map((name) => path.join(root, name)).find((file) => fs.existsSync(file));
}

/** Where Stryker takes a configuration file, Allele takes paths to mutate. Only the name can tell the two apart. */
export function isStrykerFile(argument: string): boolean {
  const name = path.basename(argument);
  if (/[*!]/.test(argument) || name === 'package.json') return false;
  if (/\.json$/i.test(name) || /^\.?stryker\..+\.[cm]?js$/.test(name)) return true;
  return /stryker|mutation/i.test(argument) && /[.-]conf(ig)?(\..+)?\.[cm]?[jt]s$/.test(name);
}

/** `shown` is the file's name in messages. */
export async function loadStrykerFile(file: string, shown: string): Promise<Record<string, unknown>> {
  if (!fs.existsSync(file)) throw new UserError(`The Stryker configuration ${shown} does not exist.`);
  const isJson = /\.json$/i.test(file);
  let content: unknown;
  try {
    content = isJson ? JSON.parse(new TextDecoder().decode(fs.readFileSync(file))) : await importAsItIsNow(file);
  } catch (error) {
    throw new UserError(`${shown} ${isJson ? 'is not valid JSON' : 'failed to load'}: ${String(error)}`);
  }
  if (isRecord(content)) return content;
  const form = isJson ? 'hold' : 'export, as its default or as module.exports,';
  throw new UserError(`${shown} must ${form} an object of options, such as { "testRunner": "vitest" }.`);
}

/** `--watch` loads the settings for each round, and Node would give what it loaded first. */
async function importAsItIsNow(file: string): Promise<unknown> {
  delete createRequire(file).cache[fs.realpathSync(file)];
  return (await import(`${pathToFileURL(file).href}?${fs.statSync(file).mtimeMs}`)).default;
}
