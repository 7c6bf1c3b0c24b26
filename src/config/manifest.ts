// Reads a `package.json`.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors.ts';

export interface Manifest {
  name?: string;
  version?: string;
  main?: string;
  module?: string;
  exports?: unknown;
  bin?: string | Record<string, string>;
  scripts?: Record<string, string>;
  workspaces?: string[] | { packages?: string[] };
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

export function readManifest(folder: string): Manifest {
  return readJson(path.join(folder, 'package.json'));
}

/** Allows comments, as Turborepo, Nx and Lerna do. A missing file is an empty object. */
export function readJson<Content extends object>(file: string): Partial<Content> {
  if (!fs.existsSync(file)) return {};
  try {
    const text = new TextDecoder().decode(fs.readFileSync(file));
    const uncommented = text.replaceAll(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g, '$1');
    return JSON.parse(uncommented.replaceAll(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g, '$1')) as Content;
  } catch (error) {
    throw new UserError(`${file} is not valid JSON: ${(error as Error).message}`);
  }
}

export function upwardsFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwardsFrom(parent)];
}
