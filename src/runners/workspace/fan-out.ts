// Reads a command that runs scripts in the packages of a workspace.
import { parseArgs } from 'node:util';

export interface FanOut {
  tool: string;
  /** The names of the scripts. */
  tasks: string[];
  /** In pnpm's notation. With none, every package is meant. */
  filters: string[];
  /** Added to each script's own. */
  args: string[];
}

/** A tool's options, each as `name` or `n|name`. Any other could change what runs. */
interface Grammar {
  switches: string;
  valued: string;
}

interface Parsed {
  words: string[];
  /** What follows `--`. */
  args: string[];
  has(...options: string[]): boolean;
  all(...options: string[]): string[];
}

interface Tool extends Grammar {
  read(parsed: Parsed): Omit<FanOut, 'tool'> | undefined;
}

const withoutRun = (words: string[]): string[] => (/^run(-script)?$/.test(words[0] ?? '') ? words.slice(1) : words);
const not = (filter: string): string => `!${filter}`;
const listed = (values: string[]): string[] => values.flatMap((value) => value.split(','));
/** For tools that take a package's name or its folder alike. */
const nameOrFolder = (value: string): string[] => [value, `./${value}`, `./${value}/*`];

function oneScript(words: string[], filters: string[], args: string[]): Omit<FanOut, 'tool'> | undefined {
  const [task, ...own] = withoutRun(words);
  return task === undefined || task === 'exec' ? undefined : { tasks: [task], filters, args: [...own, ...args] };
}

// Options that choose by what git says has changed are passed over: a mutant is a change, wherever it lies.
const TOOLS: Record<string, Tool> = {
  turbo: {
    switches: 'affected continue daemon force no-cache no-color no-daemon no-update-notifier only parallel summarize',
    valued: 'F|filter cache cache-dir concurrency env-mode log-order log-prefix output-logs ui',
    read: ({ words, args, all }) => ({ tasks: withoutRun(words), filters: all('filter'), args }),
  },
  nx: {
    switches: 'all no-cloud nx-bail nxBail parallel skip-nx-cache skipNxCache verbose',
    valued: 't|targets target p|projects exclude base head max-parallel maxParallel output-style outputStyle',
    read({ words: [command = '', ...words], args, all }) {
      if (command === 'run-many' || command === 'affected') {
        const filters = [...listed(all('projects')), ...listed(all('exclude')).map(not)];
        return { tasks: listed(all('targets', 'target')), filters, args };
      }
      const [project, task] = command === 'run' ? (words[0]?.split(/:(.*)/) ?? []) : [words[0], command];
      return project && task ? { tasks: [task], filters: [project], args } : undefined;
    },
  },
  lerna: {
    switches:
      'no-bail no-prefix no-sort parallel since skip-nx-cache sort stream include-dependencies include-dependents',
    valued: 'scope ignore concurrency loglevel npm-client',
    read({ words, args, all, has }) {
      const [before, after] = [has('include-dependents') ? '...' : '', has('include-dependencies') ? '...' : ''];
      const filters = [...all('scope').map((scope) => before + scope + after), ...all('ignore').map(not)];
      return words[0] === 'run' ? { tasks: listed(words.slice(1, 2)), filters, args } : undefined;
    },
  },
  pnpm: {
    switches: 'r|recursive s|silent aggregate-output bail if-present no-bail no-sort parallel sequential sort stream',
    valued: 'F|filter C|dir reporter workspace-concurrency',
    read({ words, args, all, has }) {
      const filters = [...all('filter'), ...all('dir').map((folder) => `./${folder}`)];
      if (words[0] === 'recursive') return oneScript(words.slice(1), filters, args);
      return has('recursive', 'filter', 'dir') ? oneScript(words, filters, args) : undefined;
    },
  },
  npm: {
    switches: 'workspaces ws if-present s|silent',
    valued: 'w|workspace prefix',
    read: ({ words, args, all, has }) =>
      has('workspaces', 'ws', 'workspace', 'prefix')
        ? oneScript(words, all('workspace', 'prefix').flatMap(nameOrFolder), args)
        : undefined,
  },
  yarn: {
    switches: 'A|all W|worktree p|parallel i|interlaced t|topological topological-dev v|verbose since',
    valued: 'include exclude j|jobs',
    read({ words: [command, second = '', ...words], args, all }) {
      if (command === 'workspace') return oneScript(words, [second], args);
      if (command !== 'workspaces' || (second !== 'foreach' && second !== 'run')) return undefined;
      const [included, excluded] = [all('include').flatMap(nameOrFolder), all('exclude').flatMap(nameOrFolder)];
      return oneScript(words, [...included, ...excluded.map(not)], args);
    },
  },
};

/** Gives nothing for any other command, and for one that says something which is not understood. */
export function fanOutOf([tool = '', ...args]: readonly string[]): FanOut | undefined {
  const known = Object.hasOwn(TOOLS, tool) ? TOOLS[tool] : undefined;
  const parsed = known && parse(tool === 'nx' ? joinLists(args) : args, known);
  const read = parsed && known.read(parsed);
  return read && read.tasks.length > 0 ? { tool, ...read } : undefined;
}

/** Nx lets a list go on until the next option. */
function joinLists(args: readonly string[]): string[] {
  const list = /(?<=\0(?:-[tp]|--targets?|--projects|--exclude)[\0=])[^\0]+(?:\0[^\0-][^\0]*)+/g;
  return args
    .join('\0')
    .replaceAll(list, (items) => items.replaceAll('\0', ','))
    .split('\0');
}

function parse(given: readonly string[], { switches, valued }: Grammar): Parsed | undefined {
  const declare = (names: string, type: 'boolean' | 'string') =>
    names.split(' ').map((entry) => {
      const [name, short] = entry.split('|').toReversed();
      return [name!, { type, ...(short && { short }) }] as const;
    });
  const options = Object.fromEntries([...declare(switches, 'boolean'), ...declare(valued, 'string')]);
  const end = given.includes('--') ? given.indexOf('--') : given.length;
  const args = given.slice(0, end).map((arg) => (arg === '-ws' ? '--ws' : arg));
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const used = tokens.filter((token) => token.kind === 'option');
  if (used.some(({ name }) => !Object.hasOwn(options, name))) return undefined;
  return {
    words: positionals,
    args: given.slice(end + 1),
    has: (...names) => used.some(({ name }) => names.includes(name)),
    all: (...names) => used.filter(({ name }) => names.includes(name)).map(({ value = '' }) => value),
  };
}
