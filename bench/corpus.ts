// Sets up a benchmark project from its npm tarball and its definition in `corpus/`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../src/errors.ts';
import { didYouMean } from '../src/mutants/spelling.ts';

export interface Definition {
  name: string;
  /** The npm package that holds the sources and the tests. */
  from: string;
  /** The plain test command. */
  test: string;
  /** What to delete from the package: its builds, and tests that cannot run here. */
  remove: string[];
  scopes: Record<string, string[]>;
  stryker: { packages: string[]; options: object };
}

const DEFINITIONS = path.join(import.meta.dirname, 'corpus');
const COMMITTER = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', '-c', 'commit.gpgsign=false'];

export function projectNames(): string[] {
  return fs.readdirSync(DEFINITIONS);
}

export function definitionOf(name: string): Definition {
  const names = projectNames();
  if (!names.includes(name)) {
    throw new UserError(
      `There is no project "${name}".${didYouMean(name, names) || ` Choose from ${names.join(', ')}.`}`,
    );
  }
  return { name, ...JSON.parse(fs.readFileSync(path.join(DEFINITIONS, name, 'project.json'), 'utf8')) };
}

/** Does only the steps that `root` still lacks. Their markers lie in `.git`, where no tool under test sees them. */
export function setUp(definition: Definition, root: string): void {
  if (!fs.existsSync(marker(root, 'complete'))) unpack(definition, root);
  const { packages } = definition.stryker;
  const isInstalled = (spec: string): boolean =>
    fs.existsSync(path.join(root, 'node_modules', spec.replace(/@[^@]+$/, '')));
  if (!fs.existsSync(marker(root, 'stryker')) || !packages.every(isInstalled)) {
    install(root, '--no-save', ...packages);
    fs.writeFileSync(marker(root, 'stryker'), '');
  }
}

function unpack({ name, from, remove }: Definition, root: string): void {
  const isSomeoneElses =
    fs.existsSync(root) && fs.readdirSync(root).length > 0 && !fs.existsSync(marker(root, 'started'));
  if (isSomeoneElses) throw new UserError(`${root} holds other files. Choose another --dir.`);
  fs.rmSync(root, { recursive: true, force: true });
  fs.mkdirSync(root, { recursive: true });
  runIn(root, 'git', 'init', '--quiet');
  fs.writeFileSync(marker(root, 'started'), '');

  const [{ filename }] = JSON.parse(runIn(root, 'npm', 'pack', '--json', from));
  runIn(root, 'tar', '-xzf', filename, '--strip-components=1', '--no-same-owner');
  for (const entry of [filename, ...remove]) fs.rmSync(path.join(root, entry), { recursive: true, force: true });
  fs.cpSync(path.join(DEFINITIONS, name, 'overlay'), root, { recursive: true });
  fs.writeFileSync(
    path.join(root, '.gitignore'),
    ['.allele', '.stryker-tmp', 'node_modules', 'reports', ''].join('\n'),
  );
  install(root);

  runIn(root, 'git', 'add', '--all');
  runIn(root, 'git', ...COMMITTER, 'commit', '--quiet', '--message', from);
  fs.writeFileSync(marker(root, 'complete'), '');
}

function marker(root: string, step: 'started' | 'complete' | 'stryker'): string {
  return path.join(root, '.git', `corpus-${step}`);
}

function install(root: string, ...args: string[]): void {
  runIn(root, 'npm', 'install', '--ignore-scripts', '--no-audit', '--no-fund', ...args);
}

function runIn(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}
