// Hashes a file's code, function by function.
import { digest } from '../../digest.ts';
import { JVM } from '../../edn/items.ts';
import { type Form, read } from '../../edn/reader.ts';
import { wordsOf } from '../../edn/words.ts';
import { holds } from '../../mutants/edits.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import type { Outline, Part } from '../../mutants/outline.ts';
import { definitionsOf } from './definitions.ts';
import { sitesOf } from './walk.ts';

export function outlineOf(source: SourceText): Outline {
  const { forms } = read(source);
  const names = definitionsOf(forms);
  const bodies = sitesOf(source.text, forms, JVM).filter(({ kind }) => kind === 'body');
  const parts: Part[] = [];
  const definitions: Record<string, string> = Object.create(null);

  const frame = forms.flatMap((form, index) => {
    if (form.kind === 'discard') return [];
    const definition = names[index]!;
    definitions[definition] = digest(wordsOf(form));
    const own = bodies
      .filter(({ top }) => top.start === form.start)
      .map(({ start, end }, turn) => ({ name: digest(`${definition}/${turn}`, 5), start, end, words: '' }));

    /** The forms of a body go into its part, and leave the part's name in their place. */
    const intoPart = (inner: Form): string | undefined => {
      const part = own.findLast((each) => holds(each, inner));
      if (!part || part === current) return undefined;
      const outer = current;
      current = part;
      part.words += `${wordsOf(inner, intoPart)} `;
      current = outer;
      return inner.start === part.start ? part.name : '';
    };
    let current: (typeof own)[number] | undefined;
    const words = wordsOf(form, intoPart);
    parts.push(...own.map(({ words: code, ...part }) => ({ ...part, hash: digest(code) })));
    return [words];
  });
  return { frame: digest(frame.join('\n')), parts, definitions };
}
