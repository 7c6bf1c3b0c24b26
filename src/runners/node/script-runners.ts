// Sees through the programs that only run several scripts: npm-run-all, concurrently, and pnpm with a pattern.
import picomatch from 'picomatch';

const RUN_ALL = new Set(['npm-run-all', 'npm-run-all2', 'run-s', 'run-p']);
const CONCURRENTLY = new Set(['concurrently', 'conc']);

/** Any other option may change the outcome, as one does that stops a server when the tests end. */
const RUN_ALL_OPTION =
  /^(-[spcln]+|--(serial|sequential|parallel|continue-on-error|print-(label|name)|silent|aggregate-output|max-parallel=.*))$/;
const CONCURRENTLY_OPTION = /^(-[rg]|--(raw|group|no-color|timings|kill-others-on-fail))$/;
const CONCURRENTLY_VALUED = /^(-[ncpm]|--(names|prefix|prefix-colors|max-processes))(=.*)?$/;

/** The command lines that `words` runs, if running them one after another comes to the same. */
export function linesRunBy(
  [program = '', ...args]: readonly string[],
  scripts: readonly string[],
): string[] | undefined {
  if (RUN_ALL.has(program)) return runAllLines(args, scripts);
  if (program === 'pnpm') return pnpmLines(args, scripts);
  return CONCURRENTLY.has(program) ? concurrentLines(args, scripts) : undefined;
}

function runAllLines(args: readonly string[], scripts: readonly string[]): string[] | undefined {
  const tasks = args.filter((arg) => !RUN_ALL_OPTION.test(arg));
  if (tasks.some((task) => /^-|\{[\d@*]/.test(task))) return undefined;
  const asPath = (name: string): string => name.replaceAll(':', '/').replace(/\*\*$/, '**/*');
  const lines = tasks.flatMap((task) => {
    const [pattern = '', ...rest] = task.split(' ');
    const names = scripts.filter((name) => picomatch.isMatch(asPath(name), asPath(pattern)));
    return names.map((name) => ['npm run', name, ...rest].join(' '));
  });
  return [...new Set(lines)];
}

function pnpmLines(args: readonly string[], scripts: readonly string[]): string[] | undefined {
  const pattern = /^(?:(?:run|-s|--silent|--sequential) )*\/(.+)\/$/.exec(args.join(' '))?.[1];
  return pattern ? scripts.filter((name) => name.match(pattern)).map((name) => `npm run ${name}`) : undefined;
}

function concurrentLines(args: readonly string[], scripts: readonly string[]): string[] | undefined {
  const takesValue = (arg = ''): boolean => CONCURRENTLY_VALUED.test(arg) && !arg.includes('=');
  const commands = args.filter(
    (arg, index) => !CONCURRENTLY_OPTION.test(arg) && !CONCURRENTLY_VALUED.test(arg) && !takesValue(args[index - 1]),
  );
  if (commands.some((command) => command.startsWith('-'))) return undefined;
  return commands.flatMap((command) => {
    const [, pattern, omitted, rest] = /^(?:npm|pnpm|yarn|bun|node):([^\s(]+)(?:\(!(.+?)\))?(.*)$/.exec(command) ?? [];
    if (pattern === undefined) return [command];
    return scripts
      .filter((name) => picomatch.isMatch(name, pattern) && !(omitted && new RegExp(omitted).test(name)))
      .map((name) => `npm run ${name}${rest}`);
  });
}
