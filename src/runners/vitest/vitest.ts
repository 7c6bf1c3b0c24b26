// Vitest's command line.
import type { Framework } from '../node/framework.ts';

const COMMANDS = new Set(['run', 'watch', 'dev']);
const DROPPED = /^(-w|-u|--(run|watch|ui|open|update|typecheck|coverage(\.\w+)?)(=.*)?)$/;

export const vitest: Framework = {
  name: 'vitest',
  plainArguments(args) {
    const kept = (COMMANDS.has(args[0]!) ? args.slice(1) : args).filter((arg) => !DROPPED.test(arg));
    return ['run', ...kept, '--coverage.enabled=false'];
  },
  // Filters add up, so any in the script bring their files along. That costs time, and changes no verdict.
  unitArguments: (plain, units) => [...plain, ...units.flatMap(({ files }) => files)],
};
