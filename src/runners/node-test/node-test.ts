// The command line of Node's test runner: `node --test` and `tsx --test`.
import type { Framework } from '../node/framework.ts';
import { requireProgram } from '../node/package.ts';
import type { Plan } from './plan.ts';

/** The options whose value may come as the next word. */
const VALUED = new RegExp(
  `^--(${`conditions config-file disable-proto disable-warning dns-result-order env-file env-file-if-exists
    experimental-config-file experimental-default-type experimental-loader experimental-package-map
    experimental-test-isolation experimental-test-tag-filter icu-data-dir import loader localstorage-file
    max-http-header-size redirect-warnings require test-concurrency
    test-coverage-(branches|exclude|functions|include|lines) test-global-setup test-isolation test-name-pattern
    test-random-seed test-reporter test-reporter-destination test-rerun-failures test-shard test-skip-pattern
    test-timeout title tsconfig unhandled-rejections watch-path`.replaceAll(/\s+/g, '|')})$`,
);
const LONG_NAMES: Record<string, string> = { '-r': '--require', '-C': '--conditions' };
const DROPPED =
  /^--(watch|experimental-test-coverage|test-coverage-|test-update-snapshots|test-rerun-failures|test-reporter)/;

function parse([program = 'node', ...args]: readonly string[]): Plan {
  const options: string[] = [];
  while (args[0]?.startsWith('-')) {
    const word = args.shift()!;
    if (word === '--') break;
    const option = LONG_NAMES[word] ?? word;
    options.push(VALUED.test(option) ? `${option}=${args.shift()}` : option);
  }
  const kept = options.filter((option) => option !== '--test' && !DROPPED.test(option));
  return { options: kept, patterns: args, tsx: program === 'tsx' };
}

function spell({ options, patterns, tsx }: Plan): string[] {
  return [tsx ? 'tsx' : 'node', ...options, '--test', ...patterns];
}

/** The pattern that matches just this file. A backslash is no escape in Node's globs. */
function patternFor(file: string): string {
  return `./${file.replaceAll(/[*?[(]/g, '[$&]')}`;
}

export const nodeTest: Framework = {
  name: 'node-test',
  argumentsIn: (words) => ((words[0] === 'node' || words[0] === 'tsx') && words.includes('--test') ? words : undefined),
  leadingArguments: ['node'],
  plainArguments: (args) => spell(parse(args)),
  unitArguments: (plain, units) =>
    spell({ ...parse(plain), patterns: units.flatMap(({ files }) => files.map(patternFor)) }),
  launch: (folder, [program, ...args]) => (program === 'tsx' ? [requireProgram(folder, 'tsx'), ...args] : args),
  hostArguments: (plain) => [JSON.stringify(parse(plain))],
};
