// Reads all that a project would commit of its snapshots.
import fs from 'node:fs';
import path from 'node:path';

export function snapshotsOf(root: string) {
  const folder = path.join(root, '.allele/snapshots');
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}
