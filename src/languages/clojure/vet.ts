// Checks a change that a plugin asks for, by reading the code that it puts in.
import { itemsOf } from '../../edn/items.ts';
import { read } from '../../edn/reader.ts';
import { UserError } from '../../errors.ts';
import type { Change } from '../../mutants/operator.ts';
import type { ClojureSite } from './site.ts';

export function vet(site: ClojureSite, change: Change): Change {
  if (change.unviable || change.equivalent) return change;
  try {
    const { forms, comments } = read({ file: 'replacement', text: change.replacement });
    if (itemsOf(forms).length !== 1 && site.kind !== 'body') return { ...change, unviable: 'it is not one form' };
    // A comment at the end would take the rest of the line with it.
    const isOpen = comments.at(-1)?.end === change.replacement.length;
    return isOpen ? { ...change, replacement: `${change.replacement}\n` } : change;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...change, unviable: `it does not parse: ${error.message}` };
  }
}
