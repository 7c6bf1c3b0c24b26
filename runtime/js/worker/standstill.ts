// Proves that a loop with an empty body cannot end.

type Answer = { result: { value?: unknown } } | undefined;

const NAME = '__alleleCondition__';
const LIMIT_MS = 100;

/**
 * Whether `condition` holds, and working that out changes nothing. It will then hold in every turn. V8 does the proof: it
 * gives up at the first side effect, and counts a random number as one. Reading one of the worker's clocks is one too.
 */
export function holdsForEver(condition: () => unknown): boolean {
  if (!process.features.inspector) return false;
  const session = new (process.getBuiltinModule('node:inspector').Session)();
  let holds = false;
  Object.defineProperty(globalThis, NAME, { value: condition, configurable: true });
  session.connect();
  const request = { expression: `!!${NAME}()`, throwOnSideEffect: true, timeout: LIMIT_MS };
  // Within one thread, the answer comes at once.
  session.post('Runtime.evaluate', request, (_, answer) => (holds = (answer as Answer)?.result.value === true));
  session.disconnect();
  Reflect.deleteProperty(globalThis, NAME);
  return holds;
}
