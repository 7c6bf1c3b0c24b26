// Reads which programs `npm test` would run, with their arguments and environment.
import { parse } from 'shell-quote';
import { linesRunBy } from './script-runners.ts';

export interface Step {
  /** The program and its arguments. What the shell would expand or act on, such as a pipe, is `{ glob }`. */
  words: (string | { glob: string })[];
  env: Record<string, string>;
  /** The scripts through which the step is reached, the outermost first. */
  scripts: readonly string[];
}

const PACKAGE_MANAGERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
/** Programs that only start the one named after them. */
const LAUNCHERS = new Set(['npx', 'pnpx', 'bunx', 'cross-env', 'env', 'exec']);
const PACKAGE_PROGRAM = /(?:^|\/)node_modules\/(?:\.bin\/([^/]+)|([^/]+)\/(?:bin\/)?\2(?:\.[cm]?js)?)$/;
/** Programs that measure the coverage of the one named after their own options. */
const COVERAGE_TOOLS = new Set(['c8', 'nyc']);
const COVERED = new Set([...PACKAGE_MANAGERS, ...LAUNCHERS, 'node', 'tsx', 'mocha', '_mocha', 'jest', 'vitest']);
/** By package manager: the arguments with which it runs a script in other packages than this one. */
const ELSEWHERE: Record<string, RegExp> = {
  npm: /^(?:(?!-- )\S+ )*(-ws?|--ws|--workspaces?|--prefix)([ =]|$)/,
  pnpm: /^(run )?(-(?!s |-silent )|recursive )/,
  yarn: /^(run )?(-(?!s |-silent )|workspaces? )/,
};
const OWN_COMMANDS = new Set(['install', 'i', 'dlx', 'rebuild']);
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

export const textOf = (word: Step['words'][number]): string => (typeof word === 'string' ? word : word.glob);

/** Follows one script into those that it calls. Gives nothing where it needs a real shell, as `cd` does. */
export function stepsOf(
  scripts: Readonly<Record<string, string>>,
  name: string,
  seen: readonly string[] = [],
): Step[] | undefined {
  const script = scripts[name];
  return script === undefined || seen.includes(name) ? undefined : stepsOfLine(script, scripts, [...seen, name]);
}

function stepsOfLine(
  script: string,
  scripts: Readonly<Record<string, string>>,
  seen: readonly string[],
): Step[] | undefined {
  if (/`|\$\(|(^|[;&]\s*)(cd|export|set|source|if|for) /.test(script)) return undefined;
  const commands: Step['words'][] = [[]];
  for (const token of parse(script, process.env as Record<string, string>)) {
    if (typeof token === 'string') commands.at(-1)!.push(token);
    else if ('comment' in token) break;
    else if (token.op === 'glob') commands.at(-1)!.push({ glob: token.pattern });
    else if (token.op === '&&' || token.op === ';') commands.push([]);
    else if (token.op === '|' || token.op === '||') commands.at(-1)!.push({ glob: token.op });
    else return undefined;
  }

  const steps: Step[] = [];
  for (const step of commands
    .map(withoutLaunchers)
    .map(withoutNode)
    .filter(({ words }) => words.length > 0)) {
    const inner = stepsWithin({ ...step, scripts: seen }, scripts);
    if (!inner) return undefined;
    steps.push(...inner.map((each) => ({ ...each, env: { ...step.env, ...each.env } })));
  }
  return steps;
}

function stepsWithin(step: Step, scripts: Readonly<Record<string, string>>): Step[] | undefined {
  const [program = '', ...rest] = step.words.map(textOf);
  const lines = linesRunBy([program, ...rest], Object.keys(scripts));
  const ofLines = lines?.map((line) => stepsOfLine(line, scripts, step.scripts));
  if (ofLines) return ofLines.every((each) => each !== undefined) ? ofLines.flat() : [step];

  const [called, ...args] = afterManager(step.words) ?? [];
  if (called === undefined || ELSEWHERE[program]?.test(rest.join(' '))) return [step];
  if (typeof called !== 'string' || !Object.hasOwn(scripts, called)) {
    // Yarn and pnpm run a package's program in the same way as a script.
    const isProgram = (program === 'yarn' || program === 'pnpm') && !OWN_COMMANDS.has(textOf(called));
    return [isProgram ? { ...step, words: [called, ...args] } : step];
  }
  const inner = stepsOf(scripts, called, step.scripts);
  inner?.at(-1)?.words.push(...args);
  return inner;
}

function withoutLaunchers(command: Step['words']): Step {
  const [words, env] = [[...command], {} as Step['env']];
  for (let launched = false; words.length > 0; words.shift()) {
    const word = typeof words[0] === 'string' ? words[0] : words[0]!.glob;
    const [, name, value] = ASSIGNMENT.exec(word) ?? [];
    if (name) env[name] = value!;
    else if (COVERAGE_TOOLS.has(word) && skipCoverageOptions(words, env)) launched = true;
    else if (LAUNCHERS.has(word) || (PACKAGE_MANAGERS.has(word) && words[1] === 'exec')) launched = true;
    else if (!launched || !word.startsWith('-')) break;
  }
  return { words, env, scripts: [] };
}

/** Turns `node --flag node_modules/jest/bin/jest.js` into `jest`, with the flag among Node's options. */
function withoutNode(step: Step): Step {
  const [program, ...words] = step.words;
  const isFlag = (word: Step['words'][number]): word is string =>
    typeof word === 'string' && process.allowedNodeEnvironmentFlags.has(word);
  const position = words.findIndex((word) => !isFlag(word));
  const [, linked, own] = PACKAGE_PROGRAM.exec(String(words[position])) ?? [];
  const name = linked ?? own;
  if (program !== 'node' || name === undefined) return step;
  const options = [step.env['NODE_OPTIONS'] ?? process.env['NODE_OPTIONS'], ...words.slice(0, position)]
    .join(' ')
    .trim();
  return {
    ...step,
    words: [name, ...words.slice(position + 1)],
    env: { ...step.env, ...(position > 0 && { NODE_OPTIONS: options }) },
  };
}

/** Removes a coverage tool's options, if a known program follows them. What nyc is to preload, Node now does. */
function skipCoverageOptions(words: Step['words'], env: Step['env']): boolean {
  const program = words.findIndex((word) => typeof word === 'string' && COVERED.has(word));
  if (program === -1) return false;
  const options = words.splice(1, program - 1).flatMap((word) => (typeof word === 'string' ? word.split('=') : ''));
  const preloads = options.filter((_, index) => options[index - 1] === '--require' || options[index - 1] === '-i');
  for (const preload of preloads) {
    env['NODE_OPTIONS'] = `${env['NODE_OPTIONS'] ?? process.env['NODE_OPTIONS'] ?? ''} -r ${JSON.stringify(preload)}`;
  }
  return true;
}

/** What follows a package manager's name, without the words that only say "run this". */
function afterManager([manager, ...rest]: Step['words']): Step['words'] | undefined {
  if (typeof manager !== 'string' || !PACKAGE_MANAGERS.has(manager)) return undefined;
  const words = rest.filter((word) => word !== '-s' && word !== '--silent' && word !== '--');
  return words[0] === 'run' || words[0] === 'run-script' ? words.slice(1) : words;
}
