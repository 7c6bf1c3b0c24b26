// Lists the files under a folder that git does not ignore.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

/** Paths are relative to `folder`, with forward slashes. Git's list may name files that were since deleted. */
export async function listFiles(folder: string): Promise<string[]> {
  const known = await askGit(folder);
  return known.length > 0 ? known : walk(folder);
}

/** As `listFiles`, but in order of name, and with neither links nor files that are gone. */
export async function listExistingFiles(folder: string): Promise<string[]> {
  const files = [...new Set(await listFiles(folder))];
  return files.filter((file) => fs.lstatSync(path.join(folder, file), { throwIfNoEntry: false })?.isFile()).toSorted();
}

/** Empty without git, outside a repository, and inside a folder that is itself ignored. */
async function askGit(folder: string): Promise<string[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--exclude=node_modules'];
  try {
    const { stdout } = await promisify(execFile)('git', args, { cwd: folder, maxBuffer: Infinity });
    return stdout.split('\0').filter(Boolean);
  } catch {
    return [];
  }
}

async function walk(folder: string): Promise<string[]> {
  const [{ glob }, { default: ignore }] = await Promise.all([import('tinyglobby'), import('ignore')]);
  const files = await glob(['**', '**/.gitignore'], {
    cwd: folder,
    ignore: ['**/node_modules/**', '**/.*/*/**'],
    followSymbolicLinks: false,
  });
  const ignoreFiles = files
    .filter((file) => path.posix.basename(file) === '.gitignore')
    .map((file) => ({
      prefix: file.slice(0, -'.gitignore'.length),
      rules: ignore({ ignorecase: false }).add(fs.readFileSync(path.join(folder, file), 'utf8')),
    }));
  return files.filter(
    (file) =>
      !ignoreFiles.some(({ prefix, rules }) => file.startsWith(prefix) && rules.ignores(file.slice(prefix.length))),
  );
}
