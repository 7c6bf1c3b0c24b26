// Paths as reports, snapshots and patterns have them: with forward slashes on every system.
import path from 'node:path';

export function withSlashes(file: string): string {
  return file.replaceAll(path.sep, '/');
}

export function relativePath(from: string, to: string): string {
  return withSlashes(path.relative(from, to));
}
