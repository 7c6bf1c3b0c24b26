// Tells whether a file has changed, without reading it.
import fs from 'node:fs';

export function stampOf(file: string): string {
  const stats = fs.existsSync(file) ? fs.statSync(file, { bigint: true, throwIfNoEntry: false }) : undefined;
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : '';
}
