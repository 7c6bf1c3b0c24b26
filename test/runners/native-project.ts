// A small project for the runners that load tests through Node itself, with verdicts that are known.
import { createProject, mutantsIn, type Outcome } from '../project.ts';

const BODY = `const LIMIT = 2 * 5;
function isBig(n) {
  return n > LIMIT;
}`;

export const ESM = `${BODY}\nexport { isBig };\n`;
export const COMMONJS = `${BODY}\nexports.isBig = isBig;\n`;
export const TYPESCRIPT = ESM.replace('(n)', '(n: number)');

/** What tests that try 9 and 11 leave undetected. One of the mutants that they kill runs only at import. */
export const MISSED = ['n >= LIMIT'];

export function project(script: string, type: string, files: Record<string, string>, toolchain = 'mocha-12') {
  const names = ['mocha', ...(toolchain === 'mocha-12' ? ['tsx'] : [])];
  const packages = Object.fromEntries(
    names.map((name) => [name, `../test/toolchains/${toolchain}/node_modules/${name}`]),
  );
  return createProject({ 'package.json': JSON.stringify({ type, scripts: { test: script } }), ...files }, { packages });
}

export function summary(outcome: Outcome) {
  const mutants = mutantsIn(outcome.report);
  return {
    missed: mutants.filter(({ status }) => status !== 'Killed' && status !== 'Timeout').map((each) => each.replacement),
    slow: `${outcome.stdout}${outcome.stderr}`.match(/(?<=which is slower: ).*/g) ?? [],
  };
}

export function killers({ report }: Outcome): string[] {
  const tests = Object.values(report.testFiles ?? {}).flatMap((file) => file.tests);
  const ids = new Set(mutantsIn(report).flatMap(({ killedBy }) => killedBy ?? []));
  return tests.filter(({ id }) => ids.has(id)).map(({ name }) => name);
}
