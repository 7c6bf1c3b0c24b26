// Writes the few functions through which a switched file reaches the switchboard.
import { hash } from 'node:crypto';
import { packageFile } from '../../../package-files.ts';
import type { Script } from '../scripts.ts';

/** The hooks that only work out an operation, and show it to the switchboard. */
export const OPERATIONS = {
  plus: '+',
  minus: '-',
  times: '*',
  over: '/',
  modulo: '%',
  equal: '==',
  unequal: '!=',
  identical: '===',
  distinct: '!==',
} as const;

export type Hook =
  | 'board'
  | 'left'
  | 'connect'
  | 'hit'
  | 'same'
  | 'called'
  | 'decoy'
  | 'turn'
  | 'spin'
  | 'pass'
  | 'isPrimitive'
  | 'truthy'
  | 'exactly'
  | 'present'
  | 'below'
  | 'atMost'
  | 'above'
  | 'atLeast'
  | 'tested'
  | 'offer'
  | keyof typeof OPERATIONS;

/** The name under which a file has the hook. Asking for it is what puts its declaration into the file. */
export type Hooks = (hook: Hook) => string;

const boundary = (original: string, mutated: string) => ($: Hooks) =>
  `(witness, slot, a, b) { var value = a ${original} b; if (slot >= 0 && ${$('isPrimitive')}(a) && ${$('isPrimitive')}(b) && value === (a ${mutated} b)) ${$('same')}(slot); ${show($, 'value, a, b')} return value; }`;

const operation = (operator: string) => ($: Hooks) =>
  `(witness, a, b) { var value = a ${operator} b; ${show($, 'value, a, b')} return value; }`;

const show = ($: Hooks, values: string): string => `if (${board($)}.saw) ${$('board')}.saw(witness, ${values});`;

const board = ($: Hooks): string => `(${$('board')} || ${$('connect')}())`;

/** The parameters and body of each function. They are ES5, and name nothing that a bundler would resolve. */
const FUNCTIONS: Partial<Record<Hook, ($: Hooks) => string>> = {
  connect: ($) =>
    `() { var host = globalThis.process, path = ${JSON.stringify(packageFile('dist/runtime/preload.cjs'))}; ` +
    `var found = globalThis.__allele__ || (host && host.getBuiltinModule && ` +
    `host.getBuiltinModule("module").createRequire(path)(path).switchboard); ` +
    // In a page that jsdom runs, the console's functions belong to the tests' own global scope.
    `if (!found && globalThis.document) found = globalThis.console.log.constructor("return this")().__allele__; ` +
    `if (!found) throw new globalThis.Error("Allele's runtime is out of reach here."); ` +
    `if (found.enter) found.enter(globalThis); return ${$('board')} = found; }`,
  hit: ($) => `(slot) { return ${board($)}.hit(slot); }`,
  same: ($) => `(slot) { ${board($)}.same(slot); }`,
  called: ($) => `(slot) { ${board($)}.called(slot); }`,
  decoy: ($) => `(alarm, value) { return ${board($)}.decoy(alarm, value); }`,
  turn: ($) => `() { ${board($)}.turn(); }`,
  spin: ($) => `(condition, self) { ${board($)}.spin(condition, self); }`,
  offer: ($) =>
    `(offered, value) { return ${board($)}.offer ? ${$('board')}.offer(offered, value, globalThis) : value; }`,
  pass: () => '(value) { return value; }',
  isPrimitive: () => '(value) { return typeof value !== "object" && typeof value !== "function"; }',
  truthy: ($) =>
    `(ifTrue, ifFalse, value) { var slot = value ? ifTrue : ifFalse; if (slot >= 0) ${$('same')}(slot); return value; }`,
  exactly: ($) =>
    `(ifTrue, ifFalse, value) { return typeof value === "boolean" ? ${$('truthy')}(ifTrue, ifFalse, value) : value; }`,
  present: ($) => `(slot, value) { if (value !== null && value !== void 0) ${$('same')}(slot); return value; }`,
  below: boundary('<', '<='),
  atMost: boundary('<=', '<'),
  above: boundary('>', '>='),
  atLeast: boundary('>=', '>'),
  tested: ($) => `(witness, isTruth, value) { ${show($, 'isTruth ? !!value : value, value')} return value; }`,
  ...Object.fromEntries(Object.entries(OPERATIONS).map(([hook, operator]) => [hook, operation(operator)])),
};

/**
 * The declarations are functions and bare `var`s, which are hoisted. So they can go at the end of the file, clear of
 * its shebang, directives and pragmas, and still work when a cyclic import calls in before the file has run.
 */
export function createPrelude({ file, text, start }: Script): { hooks: Hooks; declarations(): string } {
  // Scripts can share one global scope, so each has names of its own. Svelte reserves those that start with `$`.
  let prefix = `_a${hash('sha256', `${file}:${start}`).slice(0, 8)}_`;
  while (text.includes(prefix)) prefix += '_';
  const used = new Set<Hook>();
  const hooks: Hooks = (hook) => {
    used.add(hook);
    return prefix + hook;
  };
  return {
    hooks,
    declarations() {
      let code = '';
      // The set grows as each declaration asks for the hooks that it needs.
      for (const hook of used) {
        const rest = FUNCTIONS[hook]?.(hooks);
        code += rest === undefined ? `var ${prefix}${hook};\n` : `function ${prefix}${hook}${rest}\n`;
      }
      return code;
    },
  };
}
