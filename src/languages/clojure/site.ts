// What an operator is told about a place in Clojure code.
import type { Item } from '../../edn/items.ts';
import type { Range } from '../../mutants/mutant.ts';
import type { Site } from '../../mutants/operator.ts';
import { inCore, type Scope } from './scope.ts';

/** What the surroundings do with a form. */
export type Role =
  /** Only its value counts, and not the type that the compiler infers for it. */
  | 'value'
  /** That type may choose a method, or keep a number primitive. */
  | 'typed'
  /** Its value is that of the form around it. */
  | 'result'
  /** It gets another value as its first argument, or as its last. */
  | 'first-step'
  | 'last-step'
  /** It is no expression of its own: the head of a call, or a constant of `case`. */
  | 'fixed';

/** A top-level form. */
export interface TopForm extends Range {
  definition: string;
  /** Whether it uses the host's methods, arrays or primitives, where an inferred type can change what happens. */
  isTyped: boolean;
}

/**
 * `kind` is `call`, the `head` of a call, the `body` of a function, or else the kind of the form, such as `number`.
 * A step of a threading macro is a call, with or without parentheses.
 */
export interface ClojureSite extends Site {
  /** The file's whole text. */
  text: string;
  /** For a body, its first form. */
  form: Item;
  parent: ClojureSite | undefined;
  top: TopForm;
  scope: Scope;
  role: Role;
  /** For a call, its head and a symbol: the full name of the var, such as `clojure.core/map`. */
  name: string | undefined;
  /** For a call, the arguments that are written in it. */
  args: readonly Item[];
  /** Symbols that may be macros, which would see the code in this call as data. */
  unknowns: string[];
  /** Whether the reader or a macro is known to look at the code in this form as it is written. */
  isSealed: boolean;
}

export function textOf({ text }: ClojureSite, { start, end }: Range): string {
  return text.slice(start, end);
}

/** With its metadata. */
export function outerText({ text }: ClojureSite, { outerStart, end }: Item): string {
  return text.slice(outerStart, end);
}

/** The name of the core function or macro that the site calls or names. */
export function coreName(site: ClojureSite | undefined): string | undefined {
  return inCore(site?.name);
}

export function isStep({ role }: ClojureSite): boolean {
  return role === 'first-step' || role === 'last-step';
}

/** The site and those around it, from the inside out. */
export function lineageOf(site: ClojureSite): ClojureSite[] {
  const sites: ClojureSite[] = [];
  for (let each: ClojureSite | undefined = site; each; each = each.parent) sites.push(each);
  return sites;
}

/** Which argument of the call around it the site is, counting a threaded first argument. */
export function positionOf({ parent, form }: ClojureSite): number {
  const index = parent?.args.indexOf(form) ?? -1;
  return index >= 0 && parent!.role === 'first-step' ? index + 1 : index;
}

/** The number of a call's arguments, counting a threaded one. */
export function arityOf(call: ClojureSite): number {
  return call.args.length + (isStep(call) ? 1 : 0);
}
