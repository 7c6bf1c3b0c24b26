// Which parts of the special forms and the core macros are code, and which names they bind.
import { headOf, type Item, pairsOf, valueAt } from '../../edn/items.ts';
import { binding, type Scope } from './scope.ts';
import { type ClojureSite, isStep, type Role } from './site.ts';

export interface Walker {
  expression(form: Item, role: Role, parent: ClojureSite, scope: Scope): void;
  /** Code that something looks at as it is written. */
  sealed(form: Item, parent: ClojureSite, scope: Scope): void;
  /** All the forms of a function. */
  body(forms: readonly Item[], role: Role, parent: ClojureSite, scope: Scope): void;
  /** Data that is not evaluated, but that decides what the code does. */
  constant(form: Item, parent: ClojureSite, scope: Scope): void;
}

type Shape = (walk: Walker, site: ClojureSite, args: readonly Item[], scope: Scope) => void;

const each =
  (role: Role): Shape =>
  (walk, site, args, scope) => {
    for (const arg of args) walk.expression(arg, role, site, scope);
  };
const values = each('value');
const typed = each('typed');
const results = each('result');

const statements: Shape = (walk, site, args, scope) => {
  values(walk, site, args.slice(0, -1), scope);
  results(walk, site, args.slice(-1), scope);
};

/** A test, unless that is threaded in, and then the rest. */
const tested =
  (rest: Shape): Shape =>
  (walk, site, args, scope) => {
    const tests = isStep(site) ? 0 : 1;
    values(walk, site, args.slice(0, tests), scope);
    rest(walk, site, args.slice(tests), scope);
  };

/** Of a pattern, only default values are code. */
function bind(walk: Walker, site: ClojureSite, pattern: Item, scope: Scope): Scope {
  const inner = binding(scope, pattern);
  const visit = (part: Item): void => {
    if (part.meta.length > 0) site.top.isTyped = true;
    const defaults = part.kind === 'map' ? valueAt(part, ':or') : undefined;
    for (const [, value] of pairsOf(defaults?.items ?? [])) walk.expression(value, 'value', site, inner);
    for (const item of part.items) if (item !== defaults) visit(item);
  };
  visit(pattern);
  return inner;
}

function bindAll(walk: Walker, site: ClojureSite, vector: Item | undefined, outer: Scope): Scope {
  let scope = outer;
  for (const [pattern, value] of pairsOf(vector?.items ?? [])) {
    if (pattern.text === ':let') scope = bindAll(walk, site, value, scope);
    else {
      walk.expression(value, pattern.kind === 'symbol' ? 'typed' : 'value', site, scope);
      scope = bind(walk, site, pattern, scope);
    }
  }
  return scope;
}

const letLike: Shape = (walk, site, [vector, ...body], scope) =>
  statements(walk, site, body, bindAll(walk, site, vector, scope));

const ifLet: Shape = (walk, site, [vector, ...branches], scope) => {
  results(walk, site, branches.slice(0, 1), bindAll(walk, site, vector, scope));
  results(walk, site, branches.slice(1), scope);
};

const rebinding: Shape = (walk, site, [vector, ...body], scope) => {
  for (const [, value] of pairsOf(vector?.items ?? [])) walk.expression(value, 'value', site, scope);
  statements(walk, site, body, scope);
};

/** `[params] body…`, or lists of that shape. A method's result may have to be primitive. */
function arities(walk: Walker, site: ClojureSite, forms: readonly Item[], scope: Scope, isMethod = false): void {
  const all =
    forms[0]?.kind === 'vector' ? [forms] : forms.filter(({ kind }) => kind === 'list').map(({ items }) => items);
  for (const [params, ...rest] of all) {
    if (params?.kind !== 'vector') continue;
    const inner = bind(walk, site, params, scope);
    const conditions = rest.length > 1 && rest[0]!.kind === 'map' ? rest.shift() : undefined;
    for (const key of [':pre', ':post'])
      for (const condition of valueAt(conditions, key)?.items ?? []) walk.sealed(condition, site, inner);
    walk.body(rest, isMethod || params.meta.length > 0 ? 'typed' : 'value', site, inner);
  }
}

const fn: Shape = (walk, site, args, scope) =>
  args[0]?.kind === 'symbol'
    ? arities(walk, site, args.slice(1), binding(scope, args[0]))
    : arities(walk, site, args, scope);

/** What follows a new name, its documentation and its metadata. */
function afterHeading(args: readonly Item[]): readonly Item[] {
  let first = 1;
  for (const kind of ['string', 'map']) if (args[first]?.kind === kind && first < args.length - 1) first++;
  return args.slice(first);
}

const defn: Shape = (walk, site, args, scope) => arities(walk, site, afterHeading(args), scope);

const methods =
  (areHosts: boolean): Shape =>
  (walk, site, args, scope) => {
    site.top.isTyped ||= areHosts;
    for (const { items } of args.filter(headOf)) arities(walk, site, items.slice(1), scope, areHosts);
  };

const deftype: Shape = (walk, site, [, fields, ...rest], scope) =>
  methods(true)(walk, site, rest, fields ? bind(walk, site, fields, scope) : scope);

/** `(method args…)` after an object or a class. */
const members: Shape = (walk, site, args, scope) => {
  site.top.isTyped = true;
  const [target, ...rest] = args;
  const isChain = site.name!.endsWith('..');
  const inner = rest.flatMap((arg, index) => (headOf(arg) && (isChain || index === 0) ? arg.items.slice(1) : [arg]));
  typed(walk, site, target ? [target, ...inner] : [], scope);
};

const host: Shape = (walk, site, args, scope) => {
  site.top.isTyped = true;
  typed(walk, site, args, scope);
};

const threading =
  (role: Role, hasTests = false): Shape =>
  (walk, site, args, scope) => {
    const first = isStep(site) ? 0 : 1;
    typed(walk, site, args.slice(0, first), scope);
    for (const [index, arg] of args.slice(first).entries())
      walk.expression(arg, hasTests && index % 2 === 0 ? 'value' : role, site, scope);
  };

const asThread: Shape = (walk, site, args, scope) => {
  const first = isStep(site) ? 0 : 1;
  typed(walk, site, args.slice(0, first), scope);
  if (args[first]) typed(walk, site, args.slice(first + 1), bind(walk, site, args[first], scope));
};

const cond: Shape = (walk, site, args, scope) => {
  for (const [index, arg] of args.entries()) walk.expression(arg, index % 2 === 0 ? 'value' : 'result', site, scope);
};

const caseOf: Shape = (walk, site, [value, ...clauses], scope) => {
  if (value) walk.expression(value, 'typed', site, scope);
  for (const [index, clause] of clauses.entries()) {
    if (index % 2 === 0 && index < clauses.length - 1) walk.constant(clause, site, scope);
    else walk.expression(clause, 'result', site, scope);
  }
};

const tryCatch: Shape = (walk, site, args, scope) => {
  const clauses = args.filter((arg) => headOf(arg) === 'catch' || headOf(arg) === 'finally');
  statements(walk, site, args.slice(0, args.length - clauses.length), scope);
  for (const clause of clauses) {
    const [, , name, ...body] = clause.items;
    if (headOf(clause) === 'finally') values(walk, site, clause.items.slice(1), scope);
    else if (name) statements(walk, site, body, binding(scope, name));
  }
};

const letfn: Shape = (walk, site, [vector, ...body], scope) => {
  const functions = vector?.items.filter(headOf) ?? [];
  const inner = binding(scope, ...functions.map(({ items }) => items[0]!));
  for (const { items } of functions) arities(walk, site, items.slice(1), inner);
  statements(walk, site, body, inner);
};

const TABLE: [names: string, shape: Shape | 'not code'][] = [
  [
    'ns in-ns require use import refer refer-clojure alias declare comment quote var memfn ' +
      'defprotocol definterface defstruct gen-class gen-interface',
    'not code',
  ],
  ['def defonce', (walk, site, args, scope) => values(walk, site, args.slice(1).slice(-1), scope)],
  ['defn defn- defmacro definline', defn],
  ['defmulti', (walk, site, args, scope) => values(walk, site, afterHeading(args), scope)],
  [
    'defmethod',
    (walk, site, args, scope) => {
      values(walk, site, args.slice(1, 2), scope);
      fn(walk, site, args.slice(2), scope);
    },
  ],
  ['fn fn* bound-fn', fn],
  ['letfn', letfn],
  ['deftype defrecord', deftype],
  ['reify proxy', methods(true)],
  ['extend-type extend-protocol', methods(false)],
  ['let let* loop loop* when-let when-some when-first with-open with-local-vars dotimes for doseq', letLike],
  ['if-let if-some', ifLet],
  ['binding with-redefs', rebinding],
  ['if if-not', tested(results)],
  ['when when-not while locking', tested(statements)],
  ['and or', results],
  ['cond', cond],
  ['case', caseOf],
  ['do dosync time with-out-str', statements],
  ['condp lazy-seq lazy-cat delay future throw', values],
  ['try', tryCatch],
  ['recur', typed],
  ['new set!', host],
  ['. ..', members],
  ['-> some-> doto', threading('first-step')],
  ['->> some->>', threading('last-step')],
  ['cond->', threading('first-step', true)],
  ['cond->>', threading('last-step', true)],
  ['as->', asThread],
  ['assert', (walk, site, args, scope) => args.forEach((arg) => walk.sealed(arg, site, scope))],
];
const SHAPES = new Map(TABLE.flatMap(([names, shape]) => names.split(' ').map((name) => [name, shape])));

/** Gives nothing for a function, and for a macro that is not known here. */
export function shapeOf(coreName: string | undefined): Shape | 'not code' | undefined {
  return coreName === undefined ? undefined : SHAPES.get(coreName);
}

/** Whether the macro, as a step, evaluates what is threaded into it first and once, as a function would. */
export function threadsInto(coreName: string, role: Role): boolean {
  return role === 'first-step' && /^(?:(?:some|cond|as)?->>?|doto|and|or|(?:if|when)(?:-not)?)$/.test(coreName);
}
