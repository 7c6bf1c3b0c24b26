// What the settings change about the way that the test script starts its runner.
import type { Settings } from '../../config/settings.ts';
import type { Step } from './test-script.ts';

export type Overrides = Pick<Settings, 'runnerArgs' | 'nodeArgs'>;

export function withNodeArgs(env: Step['env'], { nodeArgs = [] }: Overrides): Step['env'] {
  if (nodeArgs.length === 0) return env;
  const inherited = env['NODE_OPTIONS'] ?? process.env['NODE_OPTIONS'] ?? '';
  return { ...env, NODE_OPTIONS: [inherited, ...nodeArgs.map((arg) => JSON.stringify(arg))].join(' ').trim() };
}
