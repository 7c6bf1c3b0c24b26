// Writes a real project into a temporary folder, and runs the built command in it.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Report } from '../src/index.ts';

export const repository = path.resolve(import.meta.dirname, '..');
export const cli = path.join(repository, 'dist/cli.js');

const MANIFEST = JSON.stringify({ name: 'project', private: true, type: 'module', scripts: { test: 'vitest run' } });
const OUTER_VARIABLES =
  /^(VITEST.*|npm_.*|TEST|NODE_ENV|MODE|DEV|PROD|SSR|BASE_URL|CI|GITHUB_.*|FORCE_COLOR|FORCE_TTY|NO_COLOR)$/;

export interface Outcome {
  /** `null` if a signal ended the process. */
  status: number | null;
  stdout: string;
  stderr: string;
  /** `.allele/out/report.json` as the command left it. Reading this throws if there is none. */
  readonly report: Report;
}

export interface StartOptions {
  /** Relative to the project. */
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

/** `packages` maps a package's name in the project to its name in this repository's `node_modules`. */
export function createProject(files: Record<string, string>, options: { packages?: Record<string, string> } = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'allele-test-')));
  const root = path.join(folder, 'project');
  const scratch = path.join(folder, 'scratch');
  const inherited = Object.entries(process.env).filter(([name]) => !OUTER_VARIABLES.test(name));
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ALLELE_SCRATCH: scratch };
  const children: ChildProcessWithoutNullStreams[] = [];
  onTestFinished(() => {
    for (const child of children) child.kill('SIGKILL');
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  function place(file: string): string {
    const target = path.join(root, file);
    fs.mkdirSync(path.dirname(target), { recursive: true });
    return target;
  }
  const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
  const write = (file: string, text: string) => fs.writeFileSync(place(file), text);

  /** Returns the child process at once; its `finished` settles when it has ended. */
  function start(args: string[], { cwd = '.', env: extra }: StartOptions = {}) {
    const child = spawn(process.execPath, [cli, ...args], { cwd: path.join(root, cwd), env: { ...env, ...extra } });
    children.push(child);
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    const finished = new Promise<Outcome>((resolve, reject) => {
      child.on('error', reject).on('close', (status) => {
        const saved = fs.existsSync(path.join(root, '.allele/out/report.json')) && read('.allele/out/report.json');
        resolve({
          status,
          ...output,
          get report() {
            if (!saved) throw new Error(`Exit status ${status} and no report:\n${output.stdout}${output.stderr}`);
            return JSON.parse(saved);
          },
        });
      });
    });
    return Object.assign(child, { finished });
  }

  for (const [file, text] of Object.entries({ 'package.json': MANIFEST, ...files })) write(file, text);
  for (const [name, installed] of Object.entries(options.packages ?? { vitest: 'vitest' })) {
    fs.symlinkSync(path.join(repository, 'node_modules', installed), place(`node_modules/${name}`), 'junction');
  }
  fs.mkdirSync(scratch);
  linkCommands(root, Object.keys(options.packages ?? { vitest: 'vitest' }));

  return { root, scratch, env, read, write, start, allele: (...args: string[]) => start(args).finished };
}

function linkCommands(root: string, packages: string[]): void {
  const modules = path.join(root, 'node_modules');
  fs.mkdirSync(path.join(modules, '.bin'), { recursive: true });
  for (const name of packages) {
    const { bin = {} } = JSON.parse(fs.readFileSync(path.join(modules, name, 'package.json'), 'utf8'));
    const commands: Record<string, string> = typeof bin === 'string' ? { [path.basename(name)]: bin } : bin;
    for (const [command, file] of Object.entries(commands)) {
      fs.symlinkSync(path.join('..', name, file), path.join(modules, '.bin', command));
    }
  }
}

/** Every mutant of a report, with its file. */
export function mutantsIn(report: Report) {
  return Object.entries(report.files).flatMap(([file, { mutants }]) => mutants.map((mutant) => ({ ...mutant, file })));
}
