// Jest's command line.
import type { Framework } from '../node/framework.ts';

const DROPPED_SWITCH = /^(-u|--(no-)?(watch(-?all|man)?|update-?snapshot|(collect-?)?coverage)(=.*)?)$/i;
const CACHE_OPTION = /^--cache-?directory(=.*)?$/i;
/** With these, one more pattern would not mean one more file. */
const OWN_CHOICE = /^--(run-?tests-?by-?path|find-?related-?tests|shard)\b/i;
/** Watchman would go on watching the scratch copy after the run. */
const ADDED = ['--coverage=false', '--watchman=false', '--cacheDirectory=node_modules/.cache/jest'];

function isDropped(arg: string, previous = ''): boolean {
  if (DROPPED_SWITCH.test(arg) || CACHE_OPTION.test(arg)) return true;
  if (previous.includes('=')) return false;
  return CACHE_OPTION.test(previous) || (DROPPED_SWITCH.test(previous) && /^(true|false)$/.test(arg));
}

const patternFor = (file: string): string => `/${file.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&')}$`;

// What is added goes first, since an option that takes a list would swallow what follows it.
export const jest: Framework = {
  name: 'jest',
  plainArguments: (args) => [...ADDED, ...args.filter((arg, index) => !isDropped(arg, args[index - 1]))],
  // Patterns add up, so any in the script bring their files along. That costs time, and changes no verdict.
  unitArguments: (plain, units) =>
    plain.some((arg) => OWN_CHOICE.test(arg))
      ? [...plain]
      : [...units.flatMap(({ files }) => files.map(patternFor)), ...plain],
};
