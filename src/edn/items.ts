// Forms as one platform sees them: without what is discarded or meant for another, and with metadata set apart.
import type { Form } from './reader.ts';

/** The keywords that a platform's reader conditionals match, such as `:clj`. */
export type Features = readonly string[];

export const JVM: Features = [':clj'];

export interface Item extends Form {
  /** The forms that `^` attaches to it. */
  meta: readonly Form[];
  /** The same for its children. */
  items: readonly Item[];
  /** Whether it was chosen by a reader conditional, which then stands between it and its neighbours. */
  isChosen: boolean;
  /** Where it starts, with its metadata. */
  outerStart: number;
}

export function itemsOf(forms: readonly Form[], features: Features = JVM): Item[] {
  return forms.flatMap((form): Item[] => {
    if (form.kind === 'discard') return [];
    if (form.kind === 'meta') {
      const [data, target] = form.children.filter(({ kind }) => kind !== 'discard');
      return itemsOf([target!], features).map((item) => ({
        ...item,
        meta: [data!, ...item.meta],
        outerStart: item.isChosen ? item.outerStart : form.start,
      }));
    }
    if (form.kind !== 'conditional' && form.kind !== 'splice')
      return [{ ...form, meta: [], items: itemsOf(form.children, features), isChosen: false, outerStart: form.start }];

    const branches = pairsOf(form.children.at(-1)!.children.filter(({ kind }) => kind !== 'discard'));
    const [, branch] = branches.find(([{ text }]) => text === ':default' || features.includes(text)) ?? [];
    const chosen = itemsOf(branch ? [branch] : [], features);
    return (form.kind === 'splice' ? (chosen[0]?.items ?? []) : chosen).map((item) => ({ ...item, isChosen: true }));
  });
}

/** An odd one at the end is left out. */
export function pairsOf<Each>(all: readonly Each[]): [Each, Each][] {
  return Array.from({ length: all.length >> 1 }, (_, index) => [all[index * 2]!, all[index * 2 + 1]!]);
}

/** The value under a key, written as in the source, in a map or in a list of options. */
export function valueAt(map: Pick<Item, 'items'> | undefined, key: string): Item | undefined {
  return pairsOf(map?.items ?? []).find(([{ text }]) => text === key)?.[1];
}

/** The symbol that a list starts with. */
export function headOf(item: Item | undefined): string | undefined {
  return item?.kind === 'list' && item.items[0]?.kind === 'symbol' ? item.items[0].text : undefined;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', b: '\b', f: '\f' };

/** What a string says. */
export function stringOf({ text }: Form): string {
  return text
    .slice(1, -1)
    .replaceAll(/\\(?:u([\da-f]{4})|([^]))/gi, (_, code: string | undefined, letter: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[letter] ?? letter),
    );
}

/** The strings in a vector or a set. */
export function stringsIn(collection: Item | undefined): string[] {
  return (collection?.items ?? []).filter(({ kind }) => kind === 'string').map(stringOf);
}

/** The item and all that is in it, each before its parts. */
export function everyItem(item: Item): Item[] {
  return [item, ...item.items.flatMap(everyItem)];
}
