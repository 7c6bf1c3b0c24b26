// Names a file's top-level forms.
import { headOf, type Item, itemsOf } from '../../edn/items.ts';
import type { Form } from '../../edn/reader.ts';
import { wordsOf } from '../../edn/words.ts';

/** One name for each form, such as `defn/total`. Repeats get `#2`, `#3` and so on. No platform changes a name. */
export function definitionsOf(forms: readonly Form[]): string[] {
  return withOccurrences(forms.map((form) => nameOf(itemsOf([form], [':clj', ':cljs', ':bb'])[0])));
}

export function withOccurrences(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name}#${count}`;
  });
}

function nameOf(item: Item | undefined): string {
  const head = headOf(item);
  if (head === undefined) return 'form';
  const [, name, dispatch] = item!.items;
  if (name?.kind !== 'symbol' && name?.kind !== 'keyword') return head;
  // An id holds the name, and lists of ids are split at commas and spaces.
  const value = head === 'defmethod' && dispatch ? `/${wordsOf(dispatch).replaceAll(/[\s,]+/g, '_')}` : '';
  return `${head}/${name.text}${value}`;
}
