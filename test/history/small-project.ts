// A project of a few modules under node:test, which starts quickly, in a git repository if need be.
import { execFileSync } from 'node:child_process';
import type { Report } from '../../src/index.ts';
import { createProject, mutantsIn, type Outcome } from '../project.ts';

/** Each function has one mutant. */
export const ARITHMETIC = 'operators: js/arithmetic\nmaxWorkers: 2\n';

export function nodeTest(imports: string, ...checks: string[]): string {
  const tests = checks.map((check) => `test(${JSON.stringify(check)}, () => assert(${check}));`);
  return ["import assert from 'node:assert';", "import test from 'node:test';", imports, ...tests, ''].join('\n');
}

export const FILES = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test test/*.test.js' } }),
  'allele.yaml': ARITHMETIC,
  '.gitignore': 'node_modules\n.allele\n',
  'src/a.js':
    'export const add = (n) => n + 1;\n\nexport const half = (n) => n / 2;\n\nexport const idle = (n) => n - 1;\n',
  'src/b.js': 'export const twice = (n) => n * 2;\n\nexport const loose = (n) => n % 5;\n',
  'test/a.test.js': nodeTest("import { add, half } from '../src/a.js';", 'add(1) === 2', 'half(8) === 4'),
  'test/b.test.js': nodeTest("import { twice, loose } from '../src/b.js';", 'twice(3) === 6', 'loose(0) === 0'),
};

export const VERDICTS = {
  add: 'Killed',
  half: 'Killed',
  idle: 'NoCoverage',
  twice: 'Killed',
  loose: 'Survived',
};

export function smallProject(files: Record<string, string> = {}, packages: Record<string, string> = {}) {
  const project = createProject({ ...FILES, ...files }, { packages });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd: project.root, encoding: 'utf8', stdio: 'pipe' });
  return {
    ...project,
    git,
    commit: () => [git('add', '-A'), git('commit', '-qm', 'Change')],
    edit: (file: string, from: string, to: string) => project.write(file, project.read(file).replace(from, to)),
    /** Also gives what was printed: the report of the chosen mutants. */
    async run(...args: string[]) {
      const outcome = await project.allele(...args, '--format=json');
      return Object.assign(outcome, { chosen: byFunction(printed(outcome)) });
    },
  };
}

export function printed({ stdout, stderr }: Outcome): Report {
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Each mutant's status, under the name that its line defines. */
export function byFunction(report: Report): Record<string, string> {
  return Object.fromEntries(
    mutantsIn(report).map(({ file, location, status }) => [
      /const (\w+)/.exec(report.files[file]!.source.split('\n')[location.start.line - 1]!)![1],
      status,
    ]),
  );
}
