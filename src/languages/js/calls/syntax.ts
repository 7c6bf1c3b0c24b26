// What a call looks like in JavaScript, for the operators that rules files describe.
import type { Node } from 'oxc-parser';
import { type Call, type CallSyntax, callText, ruleOperator } from '../../../mutants/rule-operator.ts';
import type { Rule } from '../../../mutants/rules.ts';
import { bindingAt, bindingsOf, isLocal } from '../bindings.ts';
import { type NodeOf, unparenthesized } from '../nodes.ts';
import type { JsOperator } from '../operators/define.ts';
import { Precedence } from '../precedence.ts';
import { onlyPart, primary, spliced } from '../rewriting.ts';
import { type JsSite, textOf } from '../sites.ts';
import { isModuleOf, isStaticOnly, ownerNamed, ownership } from './owners.ts';
import type { TypedCall, Types } from './types.ts';

type CallSite = JsSite<NodeOf<'CallExpression'>>;
type Rewrites = Pick<Call, 'removed' | 'renamed' | 'replaced'>;

/** As in Stryker: any object's method of that name, whatever the rule's owners. */
export const byNameAlone: CallSyntax<JsSite> = {
  kinds: ['CallExpression'],
  callAt(site) {
    const callee = methodAt(site as CallSite);
    return (
      callee && { ...methodRewrites(site as CallSite, callee), method: callee.property.name, mayBelongTo: () => true }
    );
  },
};

export function jsRuleOperator(rule: Rule, types?: Types): JsOperator {
  const owners = rule.owners.flatMap((name) => ownerNamed(name) ?? []);
  const isWanted = (method: string): boolean => owners.length > 0 && rule.methods.includes(method);

  function methodCall(site: CallSite): Call | undefined {
    const callee = methodAt(site);
    if (!callee || !isWanted(callee.property.name)) return undefined;
    const typed = types?.(site);
    const kind = ownership(owners, site, callee, typed);
    if (!kind) return undefined;
    const own = methodRewrites(site, callee);
    const rewrites = kind === 'static' ? { ...own, removed: () => firstArgument(site) } : own;
    return { ...checked(rewrites, typed, kind), method: callee.property.name, mayBelongTo: () => true };
  }

  function functionCall(site: CallSite): Call | undefined {
    const callee = unparenthesized(site.node.callee);
    const binding = callee.type === 'Identifier' ? bindingsOf(site).get(callee.name) : undefined;
    if (callee.type !== 'Identifier' || !binding) return undefined;
    // A default export goes by the name that it is given, as in `import uniq from 'lodash/uniq'`.
    const method = /^(?:default|\*)$/.test(binding.imported) ? callee.name : binding.imported;
    if (!isWanted(method) || !bindingAt(site, callee.name)) return undefined;
    const isOwned = owners.some((owner) => isModuleOf(owner.name, binding.module, site));
    return { ...functionRewrites(site, callee, binding.module), method, mayBelongTo: () => isOwned };
  }

  const callAt = (site: JsSite): Call | undefined => methodCall(site as CallSite) ?? functionCall(site as CallSite);
  const operator = ruleOperator(rule, { kinds: ['CallExpression'], callAt });
  const [owner] = owners;
  const isStatic = owner && (!owner.type || isStaticOnly(owner.type, rule.methods[0]!));
  return isStatic ? { ...operator, example: staticExample(operator.example, owner.type) } : operator;
}

/** Turns `a.floor()` into `Math.floor(a)`, or for a module's function into `floor(a)`. */
function staticExample({ before, after }: JsOperator['example'], holder: string | undefined): JsOperator['example'] {
  const moved = (code: string): string => code.replace(/^a\./, holder ? `${holder}.` : '').replace('()', '(a)');
  return { before: moved(before), after: moved(after) };
}

export type Method = NodeOf<'MemberExpression'> & { property: NodeOf<'Identifier'> };

function methodAt({ node }: CallSite): Method | undefined {
  const callee = unparenthesized(node.callee);
  const isMethod = callee.type === 'MemberExpression' && !callee.computed && callee.property.type === 'Identifier';
  return isMethod ? (callee as Method) : undefined;
}

function methodRewrites(site: CallSite, { start, object, property }: Method): Rewrites {
  return {
    removed: () => (object.type === 'Super' ? primary('this') : onlyPart(site, object)),
    renamed: (method) => spliced(site, property, method),
    replaced: (rewrite) => ({
      replacement: textOf(site, { start, end: property.start }) + callText(rewrite),
      precedence: Precedence.call,
    }),
  };
}

/** An edit is one piece of text, so it cannot add an import. */
function functionRewrites(site: CallSite, callee: Node, module: string): Rewrites {
  const calling = (
    method: string,
    write: (name: string) => ReturnType<Call['removed']>,
  ): ReturnType<Call['removed']> => {
    const usable = [...bindingsOf(site)].filter(
      ([name, binding]) => binding.module === module && binding.by !== 'import type' && !isLocal(site, name),
    );
    const [named, whole] = [method, '*'].map((wanted) => usable.find(([, { imported }]) => imported === wanted)?.[0]);
    const required = usable.some(([, { by }]) => by === 'require') ? `require(${JSON.stringify(module)})` : undefined;
    const holder = whole ?? required;
    const name = named ?? (holder && `${holder}.${method}`);
    return name ? write(name) : { ...write(method), unviable: `this file does not import ${method} from ${module}` };
  };
  return {
    removed: () => firstArgument(site),
    renamed: (method) => calling(method, (name) => spliced(site, callee, name)),
    replaced: (rewrite) =>
      calling(rewrite.method, (method) => ({
        replacement: callText({ ...rewrite, method }),
        precedence: Precedence.call,
      })),
  };
}

/** A function has no object to leave in its place. What it works on comes first. */
function firstArgument(site: CallSite): ReturnType<Call['removed']> {
  const [first] = site.node.arguments;
  if (first && first.type !== 'SpreadElement') return onlyPart(site, first);
  return { ...primary('undefined'), unviable: 'the call has no first argument to keep' };
}

function checked(rewrites: Rewrites, typed: TypedCall | undefined, kind: 'static' | 'instance'): Rewrites {
  if (!typed) return rewrites;
  return {
    removed: () => ({
      unviable: typed.objectToKeeping(kind === 'static' ? 'argument' : 'object'),
      ...rewrites.removed(),
    }),
    renamed: (method) => ({ unviable: typed.objectToCalling(method), ...rewrites.renamed(method) }),
    replaced: (rewrite) => ({ unviable: typed.objectToCalling(rewrite.method), ...rewrites.replaced(rewrite) }),
  };
}
