// Makes an operator of a rule, with the help of a language that knows what its calls look like.
import type { Change, Operator, Site } from './operator.ts';
import type { Rewrite, Rule } from './rules.ts';

type Rewritten = Omit<Change, 'label'>;

/** One call in the source, and the ways to rewrite it. */
export interface Call {
  method: string;
  /** As the JVM writes it, where the language knows. */
  descriptor?: string;
  /** Where the language cannot tell, the answer is yes. */
  mayBelongTo(owners: readonly string[]): boolean;
  removed(): Rewritten;
  renamed(method: string): Rewritten;
  replaced(rewrite: Extract<Rewrite, { kind: 'call' }>): Rewritten;
}

export interface CallSyntax<S extends Site> {
  kinds: readonly string[];
  callAt(site: S): Call | undefined;
}

const ARROW = ' -> ';

export function ruleOperator<S extends Site>(rule: Rule, syntax: CallSyntax<S>): Operator<S> {
  const methods = new Set(rule.methods);
  return {
    id: rule.id,
    tier: rule.tier,
    explanation: rule.explanation,
    example: exampleOf(rule),
    kinds: syntax.kinds,
    changes(site) {
      const call = syntax.callAt(site);
      if (!call || !methods.has(call.method) || !call.mayBelongTo(rule.owners)) return [];
      const isOtherOverload =
        call.descriptor && rule.descriptors.length > 0 && !rule.descriptors.includes(call.descriptor);
      return isOtherOverload ? [] : changesTo(call, rule);
    },
    words({ label, definition }) {
      const [name = '', to = ''] = label.split(ARROW);
      const values: Record<string, string> = { name, to, method: definition };
      const wording = (field: string): string =>
        (rule.wordings.get(`${field}.${name}`) ?? rule.wordings.get(field) ?? label).replaceAll(
          /\{(\w+)\}/g,
          (placeholder, key: string) => values[key] ?? placeholder,
        );
      return { changed: wording('changed'), headline: wording('headline'), help: wording('help') };
    },
  };
}

function changesTo(call: Call, { rewrite, source }: Rule): Change[] {
  const labelled = (outcome: string, change: Rewritten): Change => ({
    label: call.method + ARROW + outcome,
    ...change,
  });
  switch (rewrite.kind) {
    case 'remove':
      return [labelled('removed', call.removed())];
    case 'rename':
      return rewrite.renames.filter(({ from }) => from === call.method).map(({ to }) => labelled(to, call.renamed(to)));
    case 'call':
      return [labelled(source ?? callText(rewrite), call.replaced(rewrite))];
  }
}

function exampleOf({ methods, rewrite, source }: Rule): { before: string; after: string } {
  const rename = rewrite.kind === 'rename' ? rewrite.renames[0] : undefined;
  if (rename) return { before: `a.${rename.from}()`, after: `a.${rename.to}()` };
  return { before: `a.${methods[0]}()`, after: rewrite.kind === 'call' ? `a.${source ?? callText(rewrite)}` : 'a' };
}

export function callText(rewrite: Extract<Rewrite, { kind: 'call' }>): string {
  return `${rewrite.method}(${rewrite.arguments.join(', ')})`;
}
