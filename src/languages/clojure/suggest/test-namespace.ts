// A test namespace that is to get more tests: what it calls other namespaces, and those that it must then require.
import { everyItem, headOf, type Item, itemsOf, valueAt } from '../../../edn/items.ts';
import { read } from '../../../edn/reader.ts';
import type { SourceText } from '../../../mutants/mutant.ts';
import type { Insertion } from '../../../suggest/author.ts';
import { unused } from '../../../suggest/spelling.ts';

interface Required {
  alias?: string | undefined;
  refers(name: string): boolean;
}

export function namespaceFormOf(source: SourceText): Item | undefined {
  return itemsOf(read(source).forms).find((form) => headOf(form) === 'ns');
}

export class TestNamespace {
  /** The names that it defines. */
  readonly names: Set<string>;
  readonly #text: string;
  readonly #form: Item | undefined;
  readonly #required = new Map<string, Required>();
  readonly #added: string[] = [];

  constructor(home: SourceText) {
    this.#text = home.text;
    this.#form = namespaceFormOf(home);
    this.names = new Set(
      Array.from(home.text.matchAll(/\((?:\S+\/)?def\S*\s+(?:\^\S+\s+)*([^\s()]+)/g), (match) => match[1]!),
    );
    for (const { items } of this.#form?.items ?? []) {
      const [clause, ...specs] = items;
      if (clause?.text !== ':require' && clause?.text !== ':use') continue;
      for (const spec of specs) {
        const options = { items: spec.items.slice(1) };
        const referred = valueAt(options, clause.text === ':use' ? ':only' : ':refer');
        const isAll = referred ? referred.text === ':all' : clause.text === ':use';
        const names = new Set(referred && everyItem(referred).map(({ text }) => text));
        this.#required.set((spec.items[0] ?? spec).text, {
          alias: valueAt(options, ':as')?.text,
          refers: (name) => isAll || names.has(name),
        });
      }
    }
  }

  /** How the file writes a var, which is given by its full name. */
  reference(id: string): string {
    const [namespace, name] = [id.slice(0, id.indexOf('/')), id.slice(id.indexOf('/') + 1)];
    if (!this.#required.has(namespace)) {
      const alias = unused(
        namespace.split('.').at(-1)!,
        new Set([...this.#required.values()].map((each) => each.alias ?? '')),
      );
      this.#required.set(namespace, { alias, refers: () => false });
      this.#added.push(`[${namespace} :as ${alias}]`);
    }
    const { alias = namespace, refers } = this.#required.get(namespace)!;
    return refers(name) && !this.names.has(name) ? name : `${alias}/${name}`;
  }

  preamble(): Insertion[] {
    if (this.#added.length === 0) return [];
    if (!this.#form)
      return [{ at: this.#text.length, text: `\n(require ${this.#added.map((spec) => `'${spec}`).join(' ')})\n` }];
    const clause = this.#form.items.find(({ items, isChosen }) => items[0]?.text === ':require' && !isChosen);
    if (!clause) return [{ at: this.#form.end - 1, text: `\n  (:require ${this.#added.join('\n            ')})` }];
    const { outerStart } = clause.items[1] ?? clause;
    const margin = ' '.repeat(outerStart - this.#text.lastIndexOf('\n', outerStart) - 1);
    return [{ at: clause.end - 1, text: this.#added.map((spec) => `\n${margin}${spec}`).join('') }];
  }
}
