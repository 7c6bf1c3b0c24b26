// Tells whether a file has changed, without reading it.
import fs from 'node:fs';

export function stampOf(file: string): string {
  try {
    const stats = fs.statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : '';
  } catch {
    // What cannot be reached is as good as missing.
    return '';
  }
}
