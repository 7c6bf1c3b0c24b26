// The class that each switched file ends with. It finds the runtime by itself, so any build can compile the file.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { show, SHOWERS, WATCHES } from './watches.ts';

export const COMPARISONS = { '<': 'below', '<=': 'atMost', '>': 'above', '>=': 'atLeast' } as const;

/** Both sides are equal exactly where the mutant differs. */
const comparison = (name: string, original: string, mutated: string): string =>
  ['long', 'double']
    .map(
      (type) =>
        `static boolean ${name}(int slot, ${type} a, ${type} b) { boolean on = hit(slot); if (COUNTS && a != b) SAMES[slot]++; ${show(`a ${original} b, a, b`)} return on ? a ${mutated} b : a ${original} b; }`,
    )
    .join('\n');

const METHODS = {
  ...WATCHES,
  enter: 'static void enter(int slot) { if (--CREDIT[slot] < 0) HIT.test(slot); }',
  turn: 'static void turn() { HIT.test(-1); }',
  drop: 'static void drop(double value) {} static void drop(java.lang.Object value) {}',
  /** Takes the slots that force the condition true and false, or -1. */
  probe:
    'static boolean probe(int ifTrue, int ifFalse, boolean value) { if (COUNTS) { int same = value ? ifTrue : ifFalse; if (same >= 0) SAMES[same]++; } return value; }',
  below: comparison('below', '<', '<='),
  atMost: comparison('atMost', '<=', '<'),
  above: comparison('above', '>', '>='),
  atLeast: comparison('atLeast', '>=', '>'),
};

export type Hook = keyof typeof METHODS | 'hit';

export interface Hooks {
  /** What switched code writes to call it. */
  name(hook: Hook): string;
  /** With the methods that have been named. */
  declaration(): string;
}

/** `runtime` is the folder of `runtime/jvm`'s classes. In a worker they are on the boot class path already. */
export function createHooks(file: string, runtime: string): Hooks {
  // No class in the source can have this name, and tools that list classes take it for a nested one.
  const owner = `${path.posix.basename(file, '.java').replaceAll(/[^\w$]|^(?=\d)/g, '_')}$0Allele`;
  const used = new Set<Hook>();
  const url = `java.net.URI.create("${pathToFileURL(runtime + path.sep).href}").toURL()`;
  return {
    name: (hook) => (used.add(hook), `${owner}.${hook}`),
    declaration: () => `
final class ${owner} {
static final long LIVE;
static final boolean COUNTS;
static final int[] CREDIT;
static final java.util.function.IntPredicate HIT;
static final int[] SAMES;
static final java.util.function.Consumer<java.lang.Object[]> SAW;
static final boolean[] WANTED;
static {
  try {
    java.lang.Class<?> board = new java.net.URLClassLoader(new java.net.URL[] {${url}}, null).loadClass("allele.runtime.Switchboard");
    LIVE = board.getField("live").getLong(null);
    COUNTS = LIVE == -1;
    CREDIT = (int[]) board.getField("CREDIT").get(null);
    HIT = (java.util.function.IntPredicate) board.getField("HIT").get(null);
    SAMES = (int[]) board.getField("SAMES").get(null);
    @java.lang.SuppressWarnings("unchecked") java.util.function.Consumer<java.lang.Object[]> saw = (java.util.function.Consumer<java.lang.Object[]>) board.getField("SAW").get(null);
    SAW = saw;
    WANTED = (boolean[]) board.getField("WANTED").get(null);
  } catch (java.lang.Exception error) {
    throw new java.lang.IllegalStateException(error);
  }
}
static boolean hit(int slot) { if ((LIVE >>> slot & 1) == 0) return false; return --CREDIT[slot] < 0 && HIT.test(slot); }
${SHOWERS}
${[...used].flatMap((hook) => (hook === 'hit' ? [] : METHODS[hook])).join('\n')}
}
`,
  };
}

/** Matches each call that names a slot, which is its first group. */
export const SLOT_IN_CALL = /\$0Allele\.(?:hit|below|atMost|above|atLeast)\((\d+)/g;
