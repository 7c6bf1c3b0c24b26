// Turns the words of `--operators` into operators.
import type { Filter } from './filter.ts';
import type { Operator, Site } from './operator.ts';

/** Another tool's operators, applied only where that tool applies them. */
export interface ToolSet<S extends Site> {
  operators: readonly Operator<S>[];
  reaches(site: S): boolean;
  /** Those of the catalogue's filters that the tool has too. */
  filters?: readonly Filter<S>[];
}

export interface Catalogue<S extends Site> {
  operators: readonly Operator<S>[];
  toolSets: Readonly<Record<string, ToolSet<S>>>;
  filters?: readonly Filter<S>[];
}

/** The chosen operators in the catalogue's order, each with the sites that it may change. */
export type Selection<S extends Site> = ReadonlyMap<Operator<S>, (site: S) => boolean>;

const everywhere = (): boolean => true;

export function operatorWords<S extends Site>({ operators, toolSets }: Catalogue<S>): string[] {
  return [...new Set([...operators.flatMap(wordsFor), ...Object.keys(toolSets)])];
}

export function operatorsNamed<S extends Site>(catalogue: Catalogue<S>, word: string): readonly Operator<S>[] {
  const name = word.toLowerCase();
  return (
    toolSetNamed(catalogue, name)?.operators ??
    catalogue.operators.filter((operator) => wordsFor(operator).some((known) => known.toLowerCase() === name))
  );
}

/** Reads the words from left to right. A list that is empty, or that starts with a removal, starts from `defaults`. */
export function selectOperators<S extends Site>(catalogue: Catalogue<S>, words: readonly string[]): Selection<S> {
  const chosen = new Map<Operator<S>, (site: S) => boolean>();
  const startsFromDefaults = words[0]?.startsWith('-') ?? true;
  for (const word of startsFromDefaults ? ['defaults', ...words] : words) {
    const name = withoutSign(word);
    const reaches = toolSetNamed(catalogue, name.toLowerCase())?.reaches ?? everywhere;
    for (const operator of operatorsNamed(catalogue, name)) {
      if (word.startsWith('-')) chosen.delete(operator);
      else if (chosen.get(operator) !== everywhere) chosen.set(operator, reaches);
    }
  }
  const order = (operator: Operator<S>): number => catalogue.operators.indexOf(operator);
  return new Map([...chosen].toSorted(([a], [b]) => order(a) - order(b)));
}

export function withoutSign(word: string): string {
  return word.replace(/^-/, '');
}

function wordsFor<S extends Site>({ id, strykerName, tier = 'defaults' }: Operator<S>): string[] {
  const namespace = id.slice(0, id.indexOf('/'));
  return [id, namespace, tier, 'stronger', 'all', ...(strykerName === undefined ? [] : [strykerName])];
}

function toolSetNamed<S extends Site>({ toolSets }: Catalogue<S>, name: string): ToolSet<S> | undefined {
  return Object.hasOwn(toolSets, name) ? toolSets[name] : undefined;
}
