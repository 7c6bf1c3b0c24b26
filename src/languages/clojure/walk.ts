// Goes through a file's forms as the compiler would, and makes a site of each that is evaluated.
import { digest } from '../../digest.ts';
import { type Features, headOf, type Item, itemsOf, pairsOf } from '../../edn/items.ts';
import type { Form } from '../../edn/reader.ts';
import { wordsOf } from '../../edn/words.ts';
import type { Range } from '../../mutants/mutant.ts';
import { isHostCall, isInlined, needsTypes } from './core.ts';
import { definitionsOf } from './definitions.ts';
import { binding, inCore, newNamespace, resolve, type Scope, withForm } from './scope.ts';
import { type ClojureSite, isStep, type Role, type TopForm } from './site.ts';
import { type Walker, shapeOf, threadsInto } from './shapes.ts';

const PRIMITIVE = /\b(?:boolean|byte|char|double|float|int|long|short)\b/;

/** Each site comes before those inside it. */
export function sitesOf(text: string, forms: readonly Form[], features: Features): ClojureSite[] {
  const sites: ClojureSite[] = [];
  let top: TopForm;

  function add(kind: string, form: Item, role: Role, parent: Parent, scope: Scope, range: Range = form): ClojureSite {
    const site: ClojureSite = {
      kind,
      start: range.start,
      end: range.end,
      definition: top.definition,
      get fingerprint() {
        const code = kind === 'head' ? parent!.form : form;
        return Number.parseInt(digest(kind === 'body' ? kind : wordsOf(code), 8), 16);
      },
      text,
      form,
      parent,
      top,
      scope,
      role,
      name: form.kind === 'symbol' && kind !== 'body' ? resolve(scope, form.text) : undefined,
      args: [],
      unknowns: [],
      isSealed: false,
    };
    sites.push(site);
    return site;
  }

  function expression(form: Item, role: Role, parent: Parent, scope: Scope): void {
    if (form.meta.some((data) => PRIMITIVE.test(wordsOf(data)))) top.isTyped = true;
    // A primitive double divides by zero, where a boxed one throws.
    if (form.kind === 'number' && /[.eE#]/.test(form.text)) top.isTyped = true;
    const isThreaded = role === 'first-step' || role === 'last-step';
    if (isThreaded || (form.kind === 'list' && form.items.length > 0)) return call(form, role, parent, scope);
    if (form.kind === 'quote' || form.kind === 'tagged' || form.kind === 'unquote') return;

    const site = add(form.kind, form, role, parent, scope);
    if (form.kind === 'syntax-quote') unquoted(form.items[0], site, scope);
    else if (form.kind === 'map') {
      for (const [key, value] of pairsOf(form.items)) {
        sealed(key, site, scope);
        expression(value, 'value', site, scope);
      }
    } else if (form.kind === 'set') for (const member of form.items) sealed(member, site, scope);
    else for (const item of form.items) expression(item, form.kind === 'namespaced' ? 'fixed' : 'value', site, scope);
  }

  /** The reader compares keys, and `assert` prints its test. */
  function sealed(form: Item, parent: ClojureSite, scope: Scope): void {
    const first = sites.length;
    expression(form, 'fixed', parent, scope);
    if (sites[first]) sites[first].isSealed = true;
  }

  /** A template inside another is data to the outer one, even where it unquotes. */
  function unquoted(form: Item | undefined, parent: ClojureSite, scope: Scope): void {
    if (!form || form.kind === 'syntax-quote') return;
    for (const item of form.items) {
      if (form.kind === 'unquote') expression(item, 'value', parent, scope);
      else unquoted(item, parent, scope);
    }
  }

  function call(form: Item, role: Role, parent: Parent, scope: Scope): void {
    const [head, ...args] = form.kind === 'list' ? form.items : [form];
    const isHost = head?.kind === 'symbol' && isHostCall(head.text);
    const name = head?.kind === 'symbol' && !isHost ? resolve(scope, head.text) : undefined;
    const core = inCore(name);
    const shape = shapeOf(core);
    if (!head || shape === 'not code') return;

    const site = Object.assign(add('call', form, role, parent, scope), { name, args });
    if (isHost || needsTypes(core)) top.isTyped = true;
    if (name !== undefined) add('head', head, 'fixed', site, scope);
    else if (head.kind !== 'symbol') expression(head, head === form ? 'fixed' : 'typed', site, scope);

    if (shape && (!isStep(site) || threadsInto(core!, role))) return shape(walker, site, args, scope);
    if (shape) threadOf(site).isSealed = true;
    else if (name !== undefined) threadOf(site).unknowns.push(head.text);
    plainArguments(site, isHost || shape || isInlined(core) ? 'typed' : 'value');
  }

  /** Where the head is a macro, a vector may bind names, and a string after a new name is its documentation. */
  function plainArguments(site: ClojureSite, role: Role): void {
    const defines = /(?:^|\/)def(?!ault|er)/.test(headOf(site.form) ?? '');
    let { scope } = site;
    for (const [index, arg] of site.args.entries()) {
      const isDocumentation = arg.kind === 'string' || (arg.kind === 'map' && index < 3);
      if (!defines || (index > 0 && (!isDocumentation || arg === site.args.at(-1)))) expression(arg, role, site, scope);
      const names = arg.kind === 'vector' && site.name ? arg.items.filter(({ kind }) => kind !== 'list') : [];
      scope = binding(scope, ...names);
    }
  }

  const walker: Walker = {
    expression,
    sealed,
    body(forms, role, parent, scope) {
      const [first, last] = [forms[0], forms.at(-1)];
      const isWhole = first && last && !first.isChosen && !last.isChosen;
      const site = isWhole
        ? add('body', first, role, parent, scope, { start: first.outerStart, end: last.end })
        : parent;
      for (const form of forms) expression(form, form !== last ? 'value' : isWhole ? 'result' : role, site, scope);
    },
    constant(form, parent, scope) {
      if (form.kind === 'number' || form.kind === 'boolean') sealed(form, parent, scope);
      else if (form.kind !== 'quote') for (const item of form.items) walker.constant(item, parent, scope);
    },
  };

  const definitions = definitionsOf(forms);
  const isUnchecked = text.includes('*unchecked-math*');
  let namespace = newNamespace();
  for (const [index, form] of forms.entries()) {
    top = { start: form.start, end: form.end, definition: definitions[index]!, isTyped: isUnchecked };
    for (const item of itemsOf([form], features)) {
      namespace = withForm(namespace, item);
      expression(item, 'value', undefined, { namespace, locals: new Set() });
    }
  }
  return sites;
}

type Parent = ClojureSite | undefined;

/** A step's head gets all that comes before it as an argument. */
function threadOf(site: ClojureSite): ClojureSite {
  return isStep(site) ? threadOf(site.parent!) : site;
}
