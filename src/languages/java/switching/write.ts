// Puts all mutants of a file into its text at once, each behind a test of whether it is on.
import MagicString from 'magic-string';
import { editedRange } from '../../../mutants/edits.ts';
import type { Mutant, Range } from '../../../mutants/mutant.ts';
import type { Slot } from '../../../mutants/switching.ts';
import type { Analysis, Origin } from '../analysis.ts';
import type { Shape } from '../change.ts';
import { operatorRange } from '../fit.ts';
import { bindsWhen, initializes, onlyReads } from '../flow.ts';
import { isLoop, standsAsStatement, targetOf } from '../roles.ts';
import { childOf, type JavaSite, within } from '../sites.ts';
import { onOneLine } from '../tokens.ts';
import { unboxed } from '../types.ts';
import { COMPARISONS, createHooks, type Hooks } from './hooks.ts';
import type { Place } from './places.ts';
import { watchFor } from './watches.ts';

export interface Branch extends Origin {
  mutant: Mutant;
  slot: Slot;
  place: Place;
}

interface Draft {
  code: MagicString;
  hooks: Hooks;
  quiet: Mutant[];
}

/** `markers` has the slot that each method's body hits first, by the body's start. */
export function writeSwitched(
  { file, text, sites }: Analysis,
  branches: readonly Branch[],
  { markers, runtime }: { markers: ReadonlyMap<number, Slot>; runtime: string },
): { text: string; quiet: Mutant[] } {
  const draft: Draft = { code: new MagicString(text), hooks: createHooks(file, runtime), quiet: [] };
  const byPlace = Map.groupBy(branches, ({ place }) => place.site);

  // Inner sites go first, as each step wraps what is there already.
  for (const site of sites.toReversed()) {
    if (isLoop(site)) wrap(draft, childOf(site, 'statement')!, `{ ${draft.hooks.name('turn')}(); `, ' }');
    const placed = byPlace.get(site) ?? [];
    const inForm = (form: Place['form']): Branch[] => placed.filter(({ place }) => place.form === form);
    if (placed.length > 0) {
      switchValue(draft, site, inForm('value'));
      for (const form of ['assigned', 'dropped', 'statement', 'lambda'] as const)
        switchCopies(draft, site, inForm(form));
    }
    const marker = site.kind === 'Block' ? markers.get(site.start) : undefined;
    if (marker !== undefined) draft.code.appendLeft(site.start + 1, ` ${draft.hooks.name('enter')}(${marker});`);
  }
  return { text: draft.code.toString() + draft.hooks.declaration(), quiet: draft.quiet };
}

function wrap({ code }: Draft, { start, end }: Range, before: string, after: string): void {
  code.prependRight(start, before).appendLeft(end, after);
}

/** Conditions are switched without copies where they can be, and say when a mutant would have made no difference. */
function switchValue(draft: Draft, site: JavaSite, branches: readonly Branch[]): void {
  const { hooks } = draft;
  const hit = ({ slot }: Branch): string => `${hooks.name('hit')}(${slot})`;
  const shaped = (test: (shape: Shape) => boolean): Branch | undefined =>
    branches.find((branch) => branch.site === site && branch.change.shape && test(branch.change.shape));
  const forcing = (isEvaluated: boolean): (Branch | undefined)[] =>
    [true, false].map((to) =>
      shaped((shape) => shape.kind === 'forced' && shape.to === to && !!shape.isEvaluated === isEvaluated),
    );

  // Beside a `float`, a whole number is rounded in a way of its own.
  const types = new Set(site.children.map(({ type }) => unboxed(type)));
  const boundary = types.has('float') && types.size > 1 ? undefined : shaped(({ kind }) => kind === 'boundary');
  if (boundary) {
    const { start, end } = operatorRange(site);
    draft.code.update(start, end, ',');
    wrap(draft, site, ` ${hooks.name(COMPARISONS[site.operator as '<'])}(${boundary.slot}, `, ')');
    draft.quiet.push(boundary.mutant);
  }

  const witness = branches.find((branch) => branch.site === site);
  const watch = boundary || !witness ? undefined : watchFor(site);
  if (watch) {
    const { start, end } = operatorRange(site);
    draft.code.update(start, end, ',');
    wrap(draft, site, ` ${hooks.name(watch)}(${witness!.slot}, `, ')');
  }

  const forced = forcing(false);
  if (forced.some(Boolean) && !site.isConstant && bindsWhen(site) === undefined && !within(site).some(initializes)) {
    if (!boundary && !watch) wrap(draft, site, ` ${hooks.name('tested')}(${witness!.slot}, `, ')');
    wrap(draft, site, ` ${hooks.name('probe')}(${forced.map((branch) => branch?.slot ?? -1).join(', ')}, `, ')');
    if (onlyReads(site)) draft.quiet.push(...forced.flatMap((branch) => branch?.mutant ?? []));
  }

  const negated = shaped(({ kind }) => kind === 'negated');
  if (negated) wrap(draft, site, `(${hit(negated)} != (`, '))');

  // Through `&&` and `||`, the compiler still sees what the condition assigns and binds.
  const [ifTrue, ifFalse] = forcing(true);
  if (ifTrue) wrap(draft, site, `(${hit(ifTrue)} && false || (`, `) || ${hit(ifTrue)})`);
  if (ifFalse) wrap(draft, site, `((${hit(ifFalse)} || true) && (`, `) && !${hit(ifFalse)})`);
  switchCopies(
    draft,
    site,
    branches.filter((branch) => ![boundary, negated, ifTrue, ifFalse].includes(branch)),
  );
}

/** The branches have one form. Each gets a copy of the place, with its edit. */
function switchCopies(draft: Draft, site: JavaSite, branches: readonly Branch[]): void {
  const form = branches[0]?.place.form;
  const each = (arm: (hit: string, copy: string) => string): string =>
    branches
      .map(({ slot, mutant }) =>
        arm(`${draft.hooks.name('hit')}(${slot})`, onOneLine(editedRange(site.source.text, site, mutant))),
      )
      .join('');
  const choices = (open = '(', close = ')'): string => each((hit, copy) => `${hit} ? ${open}${copy}${close} : `);

  if (form === 'value') wrap(draft, site, `(${choices()}(`, '))');
  else if (form === 'dropped') wrap(draft, site, ` ${draft.hooks.name('drop')}(${choices()}(`, '))');
  else if (form === 'statement')
    wrap(draft, site, `{ ${each((hit, copy) => `if (${hit}) { ${copy} } else `)}{ `, ' } }');
  else if (form === 'assigned') {
    // An array's initialiser converts a value just as an assignment does.
    const open = `new ${targetOf(site)!.name}[] {`;
    wrap(draft, site, `(${choices(open, '}[0]')}${open}`, '}[0])');
  } else if (form === 'lambda') {
    const lead = standsAsStatement(site) ? '' : 'return ';
    wrap(draft, site.outer, `{ ${each((hit, copy) => `if (${hit}) { ${lead}${copy}; } else `)}{ ${lead}`, '; } }');
  }
}
