// How clj-mutate names a mutant, and which mutants its snapshots record as killed.
import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../digest.ts';
import { headOf, itemsOf, pairsOf, stringOf, valueAt } from '../../edn/items.ts';
import { type Form, read } from '../../edn/reader.ts';
import { wordsOf } from '../../edn/words.ts';
import { UserError } from '../../errors.ts';
import { holds } from '../../mutants/edits.ts';
import type { Range, SourceText } from '../../mutants/mutant.ts';
import { withOccurrences } from './definitions.ts';

export interface Identity {
  form: string;
  /** Of the form's text. */
  hash: string;
  /** The form's name and the way to the changed code, as in `defn/total/3.1.0`. clj-mutate adds the rule's name. */
  place: string;
}

/** Gives the identity of the code in a range. */
export function identifier({ text }: SourceText, forms: readonly Form[]): (range: Range) => Identity {
  const names = withOccurrences(forms.map(formName));
  const hashes = forms.map(({ start, end }) => digest(text.slice(start, end).replaceAll(/\r\n?/g, '\n'), 64));
  return (range) => {
    const index = forms.findIndex((form) => holds(form, range));
    const form = names[index]!;
    return { form, hash: hashes[index]!, place: `${form}/${pathTo(range, forms[index]!).join('.')}` };
  };
}

function formName(form: Form, index: number): string {
  if (form.kind === 'conditional') return `form/${index}/read-string`;
  const [item] = itemsOf([form]);
  const head = headOf(item);
  const [, name, dispatch] = item?.items ?? [];
  if (name?.kind === 'symbol' && /^def(?:n-?|macro|multi)?$/.test(head ?? '')) return `${head}/${name.text}`;
  if (name?.kind === 'symbol' && head === 'defmethod' && dispatch) return `${head}/${name.text}/${wordsOf(dispatch)}`;
  return `form/${index}/${head ?? ':literal'}`;
}

/** In clj-mutate's tree, `#(…)` is one node, and the mark of a conditional or a namespaced map is a child. */
function pathTo(range: Range, form: Form): number[] {
  if (form.kind === 'fn') return pathTo(range, form.children[0]!);
  const index = form.children.findIndex((child) => holds(child, range));
  if (index < 0) return [];
  const marks = ['conditional', 'splice', 'namespaced'].includes(form.kind) ? 1 : 0;
  return [index + marks, ...pathTo(range, form.children[index]!)];
}

export interface Snapshot {
  /** Relative to the project. */
  file: string;
  /** Whether the mutant was killed, in a form that is still as it was. */
  wasKilled(identity: Identity): boolean;
}

/** A snapshot that cannot be read is only a notice, since all that follows is that its mutants are tried. */
export function readSnapshot(root: string, source: string, notices: string[]): Snapshot | undefined {
  const file = `.metrics/mutate/${source.replace(/^src\//, '').replace(/\.[^.]+$/, '.edn')}`;
  if (!fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.isFile()) return undefined;
  try {
    const [content] = itemsOf(read({ file, text: fs.readFileSync(path.join(root, file), 'utf8') }).forms);
    const textAt = (map: typeof content, key: string): string => stringOf(valueAt(map, key) ?? map!);
    const outcomes = valueAt(content, ':outcomes');
    if (!outcomes || valueAt(content, ':hash-algorithm')?.text !== ':sha256-source-v1')
      throw new UserError(`${file} has no outcomes with SHA-256 hashes.`);
    // `foo.clj` and `foo.cljs` share a snapshot.
    if (valueAt(content, ':source') && path.extname(textAt(content, ':source')) !== path.extname(source))
      return undefined;
    const hashes = new Map(
      valueAt(content, ':forms')?.items.map((form) => [textAt(form, ':id'), textAt(form, ':hash')]),
    );
    const kills = pairsOf(outcomes.items).filter(([, outcome]) => outcome.text === ':killed');
    const places = new Set(kills.map(([id]) => stringOf(id).replace(/\/[^/]+\/[^/]+$/, '')));
    return { file, wasKilled: ({ form, hash, place }) => hashes.get(form) === hash && places.has(place) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    notices.push(`Took no kills from clj-mutate's snapshot: ${error.message}`);
    return undefined;
  }
}
