// Loads a test file as Node loads the file that it was started with.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { loader } from '../native/commonjs.ts';
import { requireFromProject } from '../native/modules.ts';

/** Ways to ask "is this the file that Node was started with?" that an imported file cannot be made to pass. */
const ASKS_IF_MAIN = /\bimport\.meta\.main\b|\brequire\.main\b|\bprocess\.argv\[1\]/;

export interface Entry {
  /** Whether it goes through the loader for ES modules. */
  isImported: boolean;
  asksIfMain: boolean;
}

const entries = new Map<string, Entry>();

export function forgetEntries(): void {
  entries.clear();
}

function isInModulePackage(folder: string): boolean {
  const manifest = path.join(folder, 'package.json');
  if (fs.existsSync(manifest)) return requireFromProject(manifest).type === 'module';
  return path.dirname(folder) !== folder && isInModulePackage(path.dirname(folder));
}

export function entryOf(file: string): Entry {
  if (entries.has(file)) return entries.get(file)!;
  const hasLoader = process.execArgv.some((option) => /^--(import|loader|experimental-loader)=/.test(option));
  const isImported =
    hasLoader || /\.m[jt]s$/.test(file) || (!/\.c[jt]s$/.test(file) && isInModulePackage(path.dirname(file)));
  entries.set(file, { isImported, asksIfMain: isImported && ASKS_IF_MAIN.test(fs.readFileSync(file, 'utf8')) });
  return entries.get(file)!;
}

export async function loadEntry(file: string): Promise<void> {
  process.argv.splice(1, Infinity, file);
  try {
    if (!entryOf(file).isImported) return void loader._load(file, null, true);
  } catch (error) {
    // Only its syntax says that it is an ES module, and it awaits at its top level.
    if ((error as NodeJS.ErrnoException | undefined)?.code !== 'ERR_REQUIRE_ASYNC_MODULE') throw error;
  }
  await import(pathToFileURL(file).href);
}
