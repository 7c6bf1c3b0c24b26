// Mocha's command line.
import type { Framework } from '../node/framework.ts';

const PROGRAM = /(^|\/)(_?mocha|mocha\/bin\/mocha\.js)$/;

export const mocha: Framework = {
  name: 'mocha',
  argumentsIn(words) {
    const [program, ...rest] = words[0] === 'node' ? words.slice(1) : words;
    return typeof program === 'string' && PROGRAM.test(program) ? rest : undefined;
  },
  plainArguments: (args) => ['--no-watch', ...args.filter((arg) => arg !== '-w' && arg !== '--watch')],
  // The whole suite is the only unit.
  unitArguments: (plain) => [...plain],
};
