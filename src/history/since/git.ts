// Asks git how a project's files differ from a merge base. Only plumbing is used, which users' settings leave alone.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../errors.ts';

export interface Repository {
  top: string;
  /** The project's folder within it: empty, or ending in a slash. */
  prefix: string;
}

/** A file that may differ from the base. Git also lists those that were only touched. */
export interface Suspect {
  /** Relative to the project. */
  file: string;
  /** The name that it had at the base, if it has been renamed. */
  formerly?: string;
  /** What it held at the base. A new file has nothing. */
  before?: Buffer;
}

interface Answer {
  status: number | string;
  stdout: Buffer;
  stderr: string;
}

interface Extras {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

const DEEPEN =
  'Run "git fetch --unshallow"; in CI, set "fetch-depth: 0" (GitHub Actions) or "GIT_DEPTH: 0" (GitLab) instead.';

export async function findRepository(root: string): Promise<Repository> {
  const { status, stdout, stderr } = await ask(root, ['rev-parse', '--show-prefix']);
  if (status === 'ENOENT') throw new UserError('--since needs git. Install it, or put it on the PATH.');
  if (stderr.includes('not a git repository')) {
    throw new UserError(
      `--since needs git's history, and ${root} is not in a git repository. Run Allele in a clone, or leave out --since.`,
    );
  }
  if (status !== 0) throw new UserError(`--since cannot read the repository: ${stderr.trim()}`);
  const prefix = lineOf(stdout);
  return { top: path.resolve(root, prefix.replace(/[^/]+/g, '..')), prefix };
}

/** The commit at which HEAD parted from `ref`. */
export async function mergeBase({ top }: Repository, ref: string): Promise<string> {
  const [commit, head] = await Promise.all([commitOf(top, ref), commitOf(top, 'HEAD')]);
  if (!head) throw new UserError('--since needs a commit to compare with, and this branch has none. Commit first.');
  const base = commit && lineOf((await ask(top, ['merge-base', commit, head])).stdout);
  if (base) return base;

  const isShallow = lineOf(await git(top, ['rev-parse', '--is-shallow-repository'])) === 'true';
  if (commit) {
    throw new UserError(
      isShallow
        ? `This clone is too shallow to hold the commit at which HEAD parted from "${ref}". ${DEEPEN}`
        : `"${ref}" and HEAD have no history in common. Give --since the branch that this one started from.`,
    );
  }
  const unknown = `Git knows no branch, tag or commit "${ref}"`;
  if (await commitOf(top, `origin/${ref}`)) throw new UserError(`${unknown}. Did you mean "origin/${ref}"?`);
  const fetch = 'git fetch origin BRANCH:refs/remotes/origin/BRANCH';
  throw new UserError(
    isShallow
      ? `${unknown} in this shallow clone. ${DEEPEN} A clone of one branch also needs "${fetch}".`
      : `${unknown}. Check the name with "git branch --all", or get it with "${fetch}".`,
  );
}

/** Compares the working tree with `base`. Of the files that git does not track, it looks at those in `present`. */
export async function suspectsSince(
  { top, prefix }: Repository,
  base: string,
  present: readonly string[],
  matters: (file: string) => boolean,
): Promise<Suspect[]> {
  const tracked = new Set(fieldsOf(await git(top, ['ls-files', '-z'])));
  const untracked = new Set(present.map((file) => prefix + file).filter((file) => !tracked.has(file)));
  const fields = fieldsOf(await rawDiff(top, base, [...untracked]));

  const inProject = (name: string): string => path.posix.relative(`/${prefix}`, `/${name}`);
  const found: (Omit<Suspect, 'before'> & { blob?: string })[] = [];
  while (fields.length > 0) {
    const [, , blob, , status] = fields.shift()!.split(' ');
    const formerly = status!.startsWith('R') ? inProject(fields.shift()!) : undefined;
    const file = inProject(fields.shift()!);
    if ([file, formerly].some((name) => name && !name.startsWith('../') && matters(name)))
      found.push({ file, formerly, blob: /^0+$/.test(blob!) ? undefined : blob });
  }
  const blobs = await readBlobs(
    top,
    found.flatMap(({ blob }) => blob ?? []),
  );
  return found.map(({ blob, ...names }) => ({ ...names, before: blobs.get(blob ?? '') }));
}

/** Git finds renames only among the files in its index, so the untracked ones are listed in a copy of that. */
async function rawDiff(top: string, base: string, untracked: readonly string[]): Promise<Buffer> {
  const index = path.resolve(top, lineOf(await git(top, ['rev-parse', '--git-path', 'index'])));
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-index-'));
  const env = { GIT_INDEX_FILE: path.join(folder, 'index') };
  try {
    // By the index's age, git knows which files may have changed in the instant that it was written.
    if (fs.existsSync(index)) fs.cpSync(index, env.GIT_INDEX_FILE, { preserveTimestamps: true });
    // Such an entry matches no file on disk, so git reads the file and never the object that it names.
    const input = untracked.map((file) => `100644 ${base}\t${file}\0`).join('');
    await git(top, ['-c', 'core.splitIndex=false', 'update-index', '-z', '--index-info'], { input, env });
    const format = ['--raw', '-z', '--no-abbrev', '--find-renames', '-l0', '--ignore-submodules=all'];
    return await git(top, ['diff-index', ...format, base, '--'], { env });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

async function readBlobs(top: string, ids: readonly string[]): Promise<Map<string, Buffer>> {
  const output = await git(top, ['cat-file', '--batch=%(objectsize)'], { input: ids.map((id) => `${id}\n`).join('') });
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const id of ids) {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, start));
    if (Number.isNaN(size)) throw new UserError(`This clone lacks the object ${id}. Run "git fetch --refetch".`);
    blobs.set(id, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return blobs;
}

/** No ref starts with a dash, and git would take one that does for an option. */
async function commitOf(top: string, ref: string): Promise<string | undefined> {
  if (/^-|\0/.test(ref)) return undefined;
  const { stdout } = await ask(top, ['rev-parse', '--verify', '--quiet', `${ref}^{commit}`]);
  return /^[\da-f]+$/.exec(lineOf(stdout))?.[0];
}

async function git(cwd: string, args: string[], extras?: Extras): Promise<Buffer> {
  const { status, stdout, stderr } = await ask(cwd, args, extras);
  if (status !== 0) throw new UserError(`"git ${args.join(' ')}" failed: ${stderr.trim()}`);
  return stdout;
}

function ask(cwd: string, args: string[], { input, env }: Extras = {}): Promise<Answer> {
  const options = { cwd, env: { ...process.env, LC_ALL: 'C', ...env }, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const child = execFile('git', args, { ...options, encoding: 'buffer' }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? 1) : 0, stdout, stderr: String(stderr) }),
    );
    // If git has ended without reading, its status says why.
    child.stdin!.on('error', () => {}).end(input);
  });
}

function lineOf(output: Buffer): string {
  return String(output).replace(/\n$/, '');
}

function fieldsOf(output: Buffer): string[] {
  return String(output).split('\0').slice(0, -1);
}
