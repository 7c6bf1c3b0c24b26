// Tells the worker's loader how to put each mutant of a file in. The code stays as it is written, and the plan is a
// comment after it, so the file works the same in any other process.
import { everyItem, headOf, type Item } from '../../edn/items.ts';
import { read } from '../../edn/reader.ts';
import { variables } from '../../engine/variables.ts';
import { editedRange } from '../../mutants/edits.ts';
import type { Mutant, Range } from '../../mutants/mutant.ts';
import type { Slot, Switcher } from '../../mutants/switching.ts';
import { isHostCall, isInlined } from './core.ts';
import { changesArity } from './fit.ts';
import { featuresOf } from './platform.ts';
import { inCore, resolve } from './scope.ts';
import { shapeOf } from './shapes.ts';
import { type ClojureSite, coreName, isStep, lineageOf, type TopForm } from './site.ts';
import { sitesOf } from './walk.ts';
import { watchesFor, type Wrap } from './watches.ts';

/** See `Mutant.java`, which reads this. */
interface PlannedMutant {
  slot: Slot;
  edit: [start: number, end: number, replacement: string];
  /** Makes the choice while the code runs. Without it, the edit is made when the top-level form is compiled. */
  switch: Wrap | undefined;
  watches: Wrap[];
  /** The expression whose evaluation shows that the mutant was reached. */
  probe: [start: number, end: number];
  /** From the outside in: a symbol that rules the switch out if it is a macro, and the probe to use then. */
  guards: [start: number, end: number, symbol: string][];
}

const PLAN_MARK = '\n;; allele-plan 1 ';

/** Calls that the compiler gives the same type. */
const SAME_TYPE = ['+ -', 'inc dec', '< <= > >=', 'min max', 'pos? neg?', 'and or'].map((group) => group.split(' '));
const OPPOSITE: Record<string, string> = { if: 'if-not', 'if-not': 'if', when: 'when-not', 'when-not': 'when' };

export function switcherFor(root: string): Switcher {
  return (source, slots) => {
    const mutants = source.mutants.filter((mutant) => slots.has(mutant));
    const sites = sitesOf(source.text, read(source).forms, featuresOf(source.file, root));
    const byStart = Map.groupBy(sites, ({ start }) => start);

    const forms = new Map<TopForm, PlannedMutant[]>();
    for (const mutant of mutants) {
      const site = siteOf(mutant, byStart.get(mutant.start)!);
      const planned = planOf(site, mutant, slots.get(mutant)!);
      if (!forms.get(site.top)?.push(planned)) forms.set(site.top, [planned]);
    }
    const plan = [...forms].map(([{ start, end }, planned]) => ({ start, end, mutants: planned }));
    const text = source.text + PLAN_MARK + JSON.stringify(plan) + trailerFor(source.file);
    return { text, unswitched: [], quiet: [], workersOnly: true };
  };
}

/** A worker reads no further than the plan, so only other processes evaluate this. */
function trailerFor(file: string): string {
  const note =
    `(clojure.core/some-> (java.lang.System/getenv "${variables.notes}") ` +
    '(clojure.core/spit "unswitched\\n" :append true))';
  return file.endsWith('.clj') ? `\n${note}\n` : file.endsWith('.cljc') ? `\n#?(:clj ${note})\n` : '';
}

/** A body of one form has that form's range, and a step without parentheses its head's. */
function siteOf({ end, operator }: Mutant, candidates: readonly ClojureSite[]): ClojureSite {
  const same = candidates.filter((site) => site.end === end);
  return operator === 'clojure/body' || isStep(same[0]!) ? same[0]! : same.at(-1)!;
}

function planOf(site: ClojureSite, mutant: Mutant, slot: Slot): PlannedMutant {
  const { start, end, replacement } = mutant;
  const lineage = lineageOf(site);
  const seal = lineage.findLast(({ isSealed }) => isSealed);
  const guarded = lineage.slice(seal ? lineage.indexOf(seal) + 1 : 0).toReversed();
  const pair = ({ start: from, end: to }: Range): [number, number] => [from, to];
  const guards = guarded.flatMap((each) =>
    // A call's own head does not see what takes the whole call's place.
    each === site
      ? []
      : [...new Set(each.unknowns)].map((symbol): PlannedMutant['guards'][number] => [...pair(probeAt(each)), symbol]),
  );
  const probe = pair(probeAt(seal ?? site));
  const wrap = seal || changesArity(site, replacement) ? undefined : switchAt(site, replacement, slot);
  if (wrap && site.kind === 'head' && isFunction(site, replacement)) guards.push([...probe, replacement.trim()]);
  return {
    slot,
    edit: [start, end, replacement],
    switch: wrap,
    watches: wrap ? watchesFor(site, mutant, slot) : [],
    probe,
    guards,
  };
}

function probeAt(site: ClojureSite): Range {
  return lineageOf(site).find(isExpression) ?? site.top;
}

/** Whether another expression can be put around it. A type hint would end up on the wrong form. */
function isExpression(site: ClojureSite): boolean {
  return site.role !== 'fixed' && !isStep(site) && (site.kind === 'body' || site.form.meta.length === 0);
}

/** Gives nothing where a choice at run time might not behave just as the edit does. */
function switchAt(site: ClojureSite, replacement: string, slot: Slot): Wrap | undefined {
  const isOn = `(allele.clojure.Switches/hit ${slot})`;
  if (site.kind === 'head') return switchHead(site, replacement, slot, isOn);
  if (isStep(site)) return switchStep(site, replacement, isOn);
  // A change to such a form can take a name out of its binding's reach, and then does not compile.
  if (site.kind === 'call' && /^(?:if|when)-(?:let|some)$/.test(coreName(site) ?? '')) return undefined;
  const keepsType = site.kind === 'body' ? replacement.trim() === 'nil' : isSameLiteral(site.form, replacement);
  return keepsType || isTypeFree(site) ? choice(site, replacement, isOn) : undefined;
}

function choice(site: ClojureSite, replacement: string, isOn: string): Wrap | undefined {
  // A definition takes effect when it is compiled, whichever branch it is in.
  if (!isExpression(site) || /\((?:[^\s()]+\/)?def(?!ault)/.test(site.text.slice(site.start, site.end)))
    return undefined;
  return [site.start, site.end, `(if ${isOn} (do ${replacement}\n) (do `, '))'];
}

function switchHead(head: ClojureSite, replacement: string, slot: Slot, isOn: string): Wrap | undefined {
  const call = head.parent!;
  const [from = '', to = ''] = [coreName(head), inCore(resolve(head.scope, replacement.trim()))];
  const [test] = call.args;
  if (OPPOSITE[from] === to && !isStep(call) && test && !test.isChosen)
    return [test.outerStart, test.end, `(allele.clojure.Switches/flip ${slot} `, ')'];

  const areFunctions = isFunction(head, head.form.text) && isFunction(head, replacement);
  const needsNoTypes = isInlined(from) || isInlined(to) ? isStep(call) && !head.top.isTyped : isTypeFree(call);
  if (areFunctions && needsNoTypes) return [head.start, head.end, `(if ${isOn} ${replacement} `, ')'];

  const keepsType = SAME_TYPE.some((group) => group.includes(from) && group.includes(to));
  if (!(keepsType && (call.args.length > 1 || !'+-'.includes(from))) && !isTypeFree(call)) return undefined;
  return choice(call, editedRange(head.text, call, { start: head.start, end: head.end, replacement }), isOn);
}

/** What is threaded in gets a name, and so is evaluated ahead of the step's own arguments. */
function switchStep(step: ClojureSite, replacement: string, isOn: string): Wrap | undefined {
  if (step.form.meta.length > 0 || !isTypeFree(step)) return undefined;
  const thread = (arrow: string): string =>
    `(if ${isOn} (clojure.core/${arrow} allele__value ${replacement}\n) (clojure.core/${arrow} allele__value `;
  if (coreName(step) === 'recur') return undefined;
  if (step.role === 'first-step')
    return [step.start, step.end, `(clojure.core/as-> allele__value ${thread('->')}`, ')))'];
  if (!step.args.every(isInert)) return undefined;
  return [step.start, step.end, `((fn* [allele__value] ${thread('->>')}`, '))))'];
}

/** Whether evaluating it can neither fail nor be noticed. */
function isInert(item: Item): boolean {
  if (item.kind === 'fn' || headOf(item) === 'fn') return true;
  if (/^(?:partial|comp|complement|juxt|constantly)$/.test(headOf(item) ?? '')) return item.items.every(isInert);
  return everyItem(item).every(({ kind }) => kind !== 'list' && kind !== 'deref');
}

function isFunction({ scope }: ClojureSite, symbol: string): boolean {
  return !shapeOf(inCore(resolve(scope, symbol.trim())));
}

function isSameLiteral({ kind, text }: Item, replacement: string): boolean {
  const pattern = kind === 'number' ? /^-?\d{1,18}$/ : kind === 'string' ? /^".*"$/s : /^(?:true|false)$/;
  return pattern.test(text) && pattern.test(replacement.trim());
}

/** Whether the code does the same when the compiler no longer knows the site's type. */
function isTypeFree(site: ClojureSite): boolean {
  if (!site.top.isTyped || site.role === 'value') return true;
  if (site.role === 'result') return isTypeFree(site.parent!);
  if (!isStep(site)) return false;
  const heads = site.parent!.args.slice(1).map((step) => (step.items[0] ?? step).text);
  const usesTypes = (head: string): boolean =>
    isHostCall(head) || isInlined(inCore(resolve(site.scope, head))) || !isFunction(site, head);
  return !isStep(site.parent!) && !heads.some(usesTypes) && isTypeFree(site.parent!);
}
