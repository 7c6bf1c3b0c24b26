// Gives a Vitest worker a new DOM, without the second that a new process takes to load jsdom.
import { nodeGlobals } from '../worker/serve.ts';
import { workerState } from './internals.ts';

const RENEWABLE = new Set(['jsdom', 'happy-dom']);

let current: { teardown(realm: object): unknown } | undefined;

export function hasEnvironment(): boolean {
  return workerState().environment.name !== 'node';
}

/** Returns false for an environment that may do anything, and so needs a new process. */
export async function renewEnvironment(): Promise<boolean> {
  const { environment, ctx, config } = workerState();
  if (!RENEWABLE.has(environment.name)) return !hasEnvironment();
  if (current) await current.teardown(globalThis);
  else removeFirstWindow();
  current = await environment.setup(globalThis, ctx.environment.options ?? config.environmentOptions ?? {});
  return true;
}

/** Vitest keeps the first window's teardown to itself. All the globals that it copied share one getter's text. */
function removeFirstWindow(): void {
  const descriptors = Object.getOwnPropertyDescriptors(globalThis);
  const getter = String(descriptors['document']?.get);
  for (const [key, { get }] of Object.entries(descriptors)) {
    if (!get || String(get) !== getter) continue;
    if (Object.hasOwn(nodeGlobals, key)) Object.defineProperty(globalThis, key, nodeGlobals[key]!);
    else Reflect.deleteProperty(globalThis, key);
  }
}
