// Makes a replacement mean, in its place, what it says.
import { everyItem, itemsOf } from '../../edn/items.ts';
import { read } from '../../edn/reader.ts';
import { editedRange } from '../../mutants/edits.ts';
import type { Change } from '../../mutants/operator.ts';
import { type ClojureSite, lineageOf, textOf } from './site.ts';

/** `#(…)` needs a list, a token must not run into its neighbours, and only some forms can carry metadata. */
export function fit(site: ClojureSite, { replacement }: Pick<Change, 'replacement'>): string {
  const isList = replacement.startsWith('(');
  const hasHint = site.kind !== 'body' && site.form.meta.length > 0;
  const needsList = site.parent?.kind === 'fn' || (hasHint && /^(?:[\d:"\\]|(?:nil|true|false)$)/.test(replacement));
  if (needsList && !isList) return `(do ${replacement})`;
  const joins = (neighbour = ' ', own = ' '): boolean => /^[^\s,()[\]{}"@~]{2}$/.test(neighbour + own);
  const before = joins(site.text[site.start - 1], replacement[0]) ? ' ' : '';
  return before + replacement + (joins(site.text[site.end], replacement.at(-1)) ? ' ' : '');
}

/** Whether an edit takes the last use of a `%` out of a `#(…)`, which then takes fewer arguments. */
export function changesArity(site: ClojureSite, replacement: string): boolean {
  const literal = lineageOf(site).find(({ kind }) => kind === 'fn');
  if (!literal || !(textOf(site, site) + replacement).includes('%')) return false;
  const edited = editedRange(site.text, literal, { ...site, replacement: fit(site, { replacement }) });
  return parametersOf(edited) !== parametersOf(textOf(site, literal));
}

function parametersOf(literal: string): string {
  const tokens = itemsOf(read({ file: '', text: literal }).forms).flatMap(everyItem);
  const uses = tokens.filter(({ text }) => /^%(?:\d*|&)$/.test(text)).map(({ text }) => text.slice(1) || '1');
  return `${Math.max(0, ...uses.filter((use) => use !== '&').map(Number))} ${uses.includes('&')}`;
}
