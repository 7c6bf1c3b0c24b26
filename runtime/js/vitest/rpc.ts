// Stands between a Vitest worker and its main process while trials run.
import { workerState } from './internals.ts';

/** Reports that nobody reads. */
const DROPPED = new Set([
  'onUserConsoleLog',
  'onTaskUpdate',
  'onQueued',
  'onCollected',
  'snapshotSaved',
  'onAsyncLeaks',
]);
/** Questions whose answers hold for the whole session. */
const REMEMBERED = new Set(['fetch', 'resolve', 'resolveId', 'resolveSnapshotPath', 'ensureModuleGraphEntry']);

/** Gives a function that forgets every answer, for when files have been edited. */
export function interceptRpc(handlers: {
  onUnhandledError(error: unknown): void;
  onExternal(id: string): void;
}): () => void {
  const state = workerState();
  const rpc = state.rpc;
  const channel = process.channel as unknown as { ref(): void; unref(): void };
  const answers = new Map<string, Promise<unknown>>();
  let pending = 0;
  /** Vitest 5 asks once for all modules that are ready, and looks there before it fetches one. */
  let warmModules: Record<string, unknown> = {};

  // The channel keeps the process busy only while an answer is due. Otherwise the worker would never seem idle.
  async function ask(method: string, args: unknown[]): Promise<unknown> {
    if (pending++ === 0) channel.ref();
    try {
      return await rpc[method]!(...args);
    } finally {
      if (--pending === 0) channel.unref();
    }
  }

  async function remember(method: string, args: unknown[]): Promise<unknown> {
    const question = JSON.stringify([method, args]);
    if (!answers.has(question)) answers.set(question, ask(method, args));
    const answer = await answers.get(question);
    const external = (answer as { externalize?: string } | undefined)?.externalize;
    if (external) handlers.onExternal(external);
    return typeof answer === 'object' && answer !== null ? { ...answer } : answer;
  }

  channel.unref();
  state.rpc = new Proxy(rpc, {
    get(_, method: string) {
      if (method === 'onUnhandledError') return handlers.onUnhandledError;
      if (method === 'fetchWarmModules')
        return async (...args: unknown[]) => (warmModules = { ...((await ask(method, args)) as object) });
      if (DROPPED.has(method)) return async () => {};
      return (...args: unknown[]) => (REMEMBERED.has(method) ? remember(method, args) : ask(method, args));
    },
  });
  return () => {
    answers.clear();
    for (const id of Object.keys(warmModules)) delete warmModules[id];
  };
}
