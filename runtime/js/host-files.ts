// Tells which files may change under a host that goes on running: those that are no part of its own settings or code.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** Any other kind of file may hold settings that a tool has read in its own way. */
const LOADED_BY_TESTS = /\.([cm]?[jt]sx?|vue|svelte|snap|md|html|txt|csv|log)$/;
const SETTINGS = /\.config\.|\.workspace\.|^\./;

/** What the host has read, and may hold on to in some form. */
const held = new Set<string>();

/** Gives the way to stop. */
function noteReads(readers: readonly [owner: Record<string, any>, name: string][]): () => void {
  let isNoting = true;
  for (const [owner, name] of readers) {
    owner[name] = new Proxy(owner[name], {
      apply(read, self, args) {
        if (isNoting) held.add(pathOf(String(args[0])));
        return Reflect.apply(read, self, args);
      },
    });
  }
  syncBuiltinESMExports();
  return () => void (isNoting = false);
}

/** Notes what is read while the runner loads its settings, which may be code that reads any file. */
export async function readingSettings<Result>(load: () => Result | Promise<Result>): Promise<Result> {
  const stop = noteReads([
    [fs, 'readFileSync'],
    [fs, 'readFile'],
    [fs.promises, 'readFile'],
  ]);
  try {
    return await load();
  } finally {
    stop();
  }
}

/**
 * Notes the files that go into another's transform, such as a macro's data or the types of a Vue component's props.
 * Compilers read those synchronously, which no host does for the file that it transforms.
 */
export function noteFurtherReads(): void {
  noteReads([[fs, 'readFileSync']]);
}

export async function areOnlyTestsOwn(files: readonly string[]): Promise<boolean> {
  const isPlain = (name: string): boolean => LOADED_BY_TESTS.test(name) && !SETTINGS.test(name);
  if (!files.every((file) => isPlain(path.basename(file)) && !held.has(file))) return false;
  const scripts = files.length > 0 ? await loadedScripts() : new Set();
  return !files.some((file) => scripts.has(file) || file in require.cache);
}

/** Only the debugger lists every script, ES modules too, on every version of Node. */
async function loadedScripts(): Promise<Set<string>> {
  const session = new (await import('node:inspector')).Session();
  const scripts = new Set<string>();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) => scripts.add(pathOf(url)));
  session.post('Debugger.enable');
  session.disconnect();
  return scripts;
}

function pathOf(pathOrUrl: string): string {
  return pathOrUrl.startsWith('file:///') ? fileURLToPath(pathOrUrl) : path.resolve(pathOrUrl);
}
