// A kept dependency that registers a hook when it loads, as Testing Library does, must have it again in each trial.
import { callers } from './callers.ts';
import { isDependency } from './node-modules.ts';

const HOOKS = ['beforeAll', 'afterAll', 'beforeEach', 'afterEach'];

type Register = (...args: unknown[]) => unknown;

export interface DependencyHooks {
  /** Call before each set-up or test file loads. */
  beforeFile(file: string): void;
  /** Call when the dependencies are forgotten. */
  forget(): void;
  /** Call when all files have loaded. */
  loaded(): void;
}

export function replayDependencyHooks(realm: object): DependencyHooks {
  const globals = realm as Record<string, Register | undefined>;
  let recorded: { file: string; again: () => void }[] = [];
  let isRecording = true;
  let loading = '';

  for (const name of HOOKS) {
    const register = globals[name];
    if (!register) continue;
    globals[name] = (...args) => {
      // If the project's code is on the stack, it called the dependency, and will call it again.
      const isFromImport =
        isRecording && callers().every((file) => isDependency(file) || !/[\\/]/.test(file) || file.startsWith('node:'));
      if (isFromImport) recorded.push({ file: loading, again: () => register(...args) });
      return register(...args);
    };
  }
  return {
    beforeFile(file) {
      loading = file;
      if (!isRecording) for (const hook of recorded) if (hook.file === file) hook.again();
    },
    forget() {
      [recorded, isRecording] = [[], true];
    },
    loaded() {
      isRecording = false;
    },
  };
}
