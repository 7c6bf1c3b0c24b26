// The built-in filters that Clojure shares with the other languages.
import { headOf, type Item } from '../../edn/items.ts';
import { builtInFilters, saysGenerated } from '../../mutants/built-in-filters.ts';
import type { Mutant } from '../../mutants/mutant.ts';
import { inCore, resolve } from './scope.ts';
import { type ClojureSite, coreName, isStep, lineageOf } from './site.ts';

const LOG_CALL =
  /^(?:(?:clojure\.tools\.logging(?:\.readable)?|taoensso\.timbre|io\.pedestal\.log|cambium\.core)\/(?:trace|debug|info|warn|error|fatal|log)[fp]?|com\.brunobonacci\.mulog\/log|js\/console\.\w+)$/;
/** Functions that take any values. */
const TOTAL = /^(?:str|pr-str|print-str|list|vector|=|not=|not|nil\?|some\?|boolean)$/;
/** Functions that take the same numbers as each other. */
const ON_NUMBERS = /^(?:[-+]|inc|dec|[<>]=?|min|max|pos\?|neg\?|zero\?)$/;
const ALSO_PURE = /^(?:format|count|name|get|get-in|empty\?|class|type|ex-message|ex-data|\*|\/|and|or|if)$/;
const DEVELOPMENT = /^(?:js\/goog\.DEBUG|goog[./]DEBUG)$/;
const WITH_CAPACITY = /^(?:java\.\w+\.)?(?:StringBuilder|StringBuffer|ArrayList|ArrayDeque|ByteArrayOutputStream)\.$/;
const LEADING_COMMENTS = /^(?:\s*;.*)*/;

export const noise = builtInFilters<ClojureSite>({
  generated: ({ text }) => saysGenerated(LEADING_COMMENTS.exec(text.slice(0, 4000))![0]),
  'no-op': changesNothing,
  capacity: ({ kind, parent }, { replacement }) =>
    kind === 'number' && WITH_CAPACITY.test(headOf(parent?.form) ?? '') && /^\s*\d{1,6}\s*$/.test(replacement),
  assertions(site, mutant) {
    const value = destinationOf(site);
    return (
      coreName(value.parent) === 'assert' && value.parent!.args[1] === value.form && onlyChangesValue(site, mutant)
    );
  },
  development: (site, mutant) => lineageOf(site).some(testsBuild) && onlyChangesLog(site, mutant),
  logging: (site, mutant) => onlyChangesLog(site, mutant) && !(site.kind === 'head' && testsBuild(site.parent!)),
});

function changesNothing({ kind, parent: call }: ClojureSite, { replacement }: Mutant): boolean {
  if (kind !== 'head' || isStep(call!)) return false;
  const swap = [coreName(call), coreNameOf(call!, replacement)].toSorted().join(' ');
  const [first, ...rest] = call!.args;
  if (swap === '* /') return rest.length > 0 && rest.every(({ text }) => text === '1');
  const isRepeat = ({ kind: each, text }: Item): boolean => each === 'symbol' && text === first!.text;
  return /^(?:and or|max min)$/.test(swap) && !!first && rest.every(isRepeat);
}

function onlyChangesLog(site: ClojureSite, mutant: Mutant): boolean {
  if (site.kind === 'body') {
    const forms = formsIn(site.parent!.form, site);
    return mutant.replacement.trim() === 'nil' && forms.every((form) => onlyLogs(site, form));
  }
  const { parent, form } = destinationOf(site);
  if (parent && LOG_CALL.test(parent.name ?? '') && !isStep(parent)) return onlyChangesValue(site, mutant);
  // Whether the log is written is up to the `when` itself, and to its test.
  const guard =
    site.kind === 'head' && isGuard(site.parent!) ? site.parent! : parent?.args[0] === form ? parent : undefined;
  if (!guard || !isGuard(guard)) return false;
  const isSafeEitherWay =
    testsBuild(guard) || guard.args.slice(1).every((log) => log.items.slice(1).every((arg) => isSafe(site, arg)));
  const isNegated = guard === site.parent && /^when(?:-not)?$/.test(coreNameOf(site, mutant.replacement) ?? '');
  return isSafeEitherWay && (isNegated || onlyChangesValue(site, mutant));
}

function isGuard(call: ClojureSite): boolean {
  return (
    /^when(?:-not)?$/.test(coreName(call) ?? '') && call.kind === 'call' && !isStep(call) && onlyLogs(call, call.form)
  );
}

function testsBuild(call: ClojureSite): boolean {
  return DEVELOPMENT.test(call.args[0]?.text ?? '') && isGuard(call);
}

/** Such a form gives nil. */
function onlyLogs(site: ClojureSite, form: Item): boolean {
  const name = resolve(site.scope, headOf(form) ?? '%');
  const args = form.items.slice(1);
  if (LOG_CALL.test(name ?? '')) return args.every((arg) => isPure(site, arg));
  const [test, ...body] = /^when(?:-not)?$/.test(inCore(name) ?? '') ? args : [];
  return body.length > 0 && isPure(site, test!) && body.every((each) => onlyLogs(site, each));
}

/** The outermost site that the value goes into through functions that accept it whatever it is. */
function destinationOf(site: ClojureSite): ClojureSite {
  const { parent } = site;
  if (!parent || isStep(parent)) return site;
  const isData = parent.kind === 'vector' || (parent.kind === 'map' && site.role === 'value');
  const name = parent.kind === 'call' ? (coreName(parent) ?? '') : '';
  return isData || TOTAL.test(name) || ON_NUMBERS.test(name) ? destinationOf(parent) : site;
}

/** A literal becomes another of its kind, or a call one of another function that takes the same values. */
function onlyChangesValue(site: ClojureSite, { replacement }: Mutant): boolean {
  const code = replacement.trim();
  if (site.kind === 'head') {
    const names = [coreName(site) ?? '', coreNameOf(site, code) ?? ''];
    const isAlike = [TOTAL, /^(?:[-+]|min|max)$/, /^[<>]=?$/, /^(?:inc|dec)$/, /^(?:pos|neg|zero)\?$/];
    return isAlike.some((group) => names.every((name) => group.test(name)));
  }
  const literals: Record<string, RegExp> = { number: /^-?\d+$/, string: /^"[^"%]*"$/, boolean: /^(?:true|false)$/ };
  return literals[site.kind]?.test(code) ?? false;
}

function coreNameOf({ scope }: ClojureSite, symbol: string): string | undefined {
  return inCore(resolve(scope, symbol.trim()));
}

/** Whether evaluating it changes nothing. */
function isPure(site: ClojureSite, form: Item): boolean {
  return callsOnly(site, form, [TOTAL, ON_NUMBERS, ALSO_PURE]);
}

/** Whether it cannot fail either. */
function isSafe(site: ClojureSite, form: Item): boolean {
  return callsOnly(site, form, [TOTAL]);
}

function callsOnly(site: ClojureSite, form: Item, functions: readonly RegExp[]): boolean {
  const [head] = form.items;
  const name = coreNameOf(site, headOf(form) ?? '%') ?? '';
  const isKnown = form.kind !== 'list' || !head || head.kind === 'keyword' || functions.some((each) => each.test(name));
  return isKnown && form.kind !== 'deref' && form.items.every((item) => callsOnly(site, item, functions));
}

/** The outermost forms that lie in the body. */
function formsIn(holder: Item, body: ClojureSite): Item[] {
  return holder.items.flatMap((item) =>
    item.start >= body.start && item.end <= body.end ? item : formsIn(item, body),
  );
}
