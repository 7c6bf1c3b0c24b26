// Keeps what a build tool has said and what the compiler has made, beside the project's report.
import fs from 'node:fs';
import path from 'node:path';
import { cached } from '../cache.ts';
import { digest } from '../digest.ts';

const FOLDER = '.allele/out/java-1';
/** Another run may be using one that is no longer the latest. */
const SPARED_MS = 10 * 60_000;

/** The folder that `fill` makes for this key. Older ones of the same `kind` are removed. */
export async function stored(
  root: string,
  kind: string,
  key: unknown,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const group = path.join(root, FOLDER, digest(kind, 8));
  const folder = await cached(group, digest(JSON.stringify(key)), async (draft) => {
    fs.writeFileSync(path.join(root, FOLDER, '../.gitignore'), '*\n');
    for (const other of fs.readdirSync(group).map((name) => path.join(group, name))) {
      const usedAt = fs.statSync(other, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - usedAt > SPARED_MS) fs.rmSync(other, { recursive: true, force: true });
    }
    await fill(draft);
  });
  fs.utimesSync(folder, new Date(), new Date());
  return folder;
}

/** Changes when a file does. */
export function stampOf(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? `${file} ${stats.size} ${stats.mtimeMs}` : `${file} ${stats !== undefined}`;
}

export function readJson<Value>(...file: string[]): Value {
  return JSON.parse(fs.readFileSync(path.join(...file), 'utf8')) as Value;
}
