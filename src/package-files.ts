// Finds the files that ship beside the bundled code.
import { createRequire } from 'node:module';
import path from 'node:path';

const packageRoot = path.dirname(createRequire(import.meta.url).resolve('allele/package.json'));

/** The absolute path of a file of Allele's own package, such as `dist/runtime/preload.cjs`. */
export function packageFile(relativePath: string): string {
  return path.join(packageRoot, relativePath);
}
