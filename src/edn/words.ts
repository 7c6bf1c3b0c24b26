// Puts a form into words that layout and comments do not change.
import type { Form } from './reader.ts';

const CLOSERS: Partial<Record<Form['kind'], string>> = { list: ')', vector: ']', map: '}', set: '}' };

/** The form on one line. `instead` may give other words for a form inside it. */
export function wordsOf(form: Form, instead?: (form: Form) => string | undefined): string {
  const parts = form.children.filter(({ kind }) => kind !== 'discard');
  const inner = parts.map((part) => instead?.(part) ?? wordsOf(part, instead)).filter(Boolean);
  const gap = form.kind === 'tagged' ? ' ' : '';
  return form.text.replaceAll('\r\n', '\n') + gap + inner.join(' ') + (CLOSERS[form.kind] ?? '');
}
