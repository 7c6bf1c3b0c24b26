// Makes the test environment that a file asks for, as Jest does before it runs the file.
import { isDependency } from '../worker/node-modules.ts';
import { shiftDate } from '../worker/clock.ts';
import { switchboard } from '../worker/meter.ts';
import type { Environment } from './internals.ts';
import { jestPackage, requireIn } from './packages.ts';
import type { Config } from './plan.ts';

export interface Request {
  globalConfig: Config;
  config: Config;
  transformer: any;
  testPath: string;
  source: string;
  /** Called for whatever the tests log. */
  onLog(): void;
}

const docblockOf = (source: string): Record<string, string | undefined> => {
  const { parse, extract } = jestPackage('jest-docblock');
  return parse(extract(source));
};

function environmentFile(config: Config, named: string | undefined): string {
  if (named === undefined) return config.testEnvironment;
  return jestPackage('jest-resolve').resolveTestEnvironment({
    ...config,
    requireResolveFunction: (name: string) => requireIn('jest-runner').resolve(name),
    testEnvironment: named,
  });
}

/** `isReusable` is false where the project's own code has a say after each test or file, and so may fail it. */
export async function createEnvironment(request: Request): Promise<{ environment: Environment; isReusable: boolean }> {
  const { globalConfig, config, transformer, testPath, source, onLog } = request;
  const docblockPragmas = docblockOf(source);
  const file = environmentFile(config, docblockPragmas['jest-environment']);
  const Environment = await transformer.requireAndTranspileModule(file);

  const options = JSON.parse(docblockPragmas['jest-environment-options'] ?? '{}');
  const projectConfig = { ...config, testEnvironmentOptions: { ...config.testEnvironmentOptions, ...options } };
  // It formats its arguments like the usual one, which can run the project's code, but takes no stack trace.
  const console = new (jestPackage('@jest/console')[
    (config.silent ?? globalConfig.silent) ? 'NullConsole' : 'CustomConsole'
  ])(process.stdout, process.stderr);
  Object.assign(console, { _log: onLog, _logError: onLog });

  const environment = new Environment({ globalConfig, projectConfig }, { console, docblockPragmas, testPath });
  jestPackage('jest-util').setGlobal(environment.global, 'console', console, 'retain');
  Object.defineProperty(environment.global, '__allele__', { value: switchboard, configurable: true });
  shiftDate(environment.global);
  const hasOwnEnding = ['teardown', 'handleTestEvent'].some((name) => Object.hasOwn(Environment.prototype, name));
  return { environment, isReusable: isDependency(file) || !hasOwnEnding };
}
