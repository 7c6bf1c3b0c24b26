// The keyboard: one table for what each key does and for the help that lists them.
import { adjust, go, route } from './route.ts';
import { decide, recheck, undo } from './state/actions.ts';
import { selected, step } from './state/selection.ts';

interface Binding {
  key: string;
  does: string;
  /** Whether it may run again and again while the key is held. */
  repeats?: boolean;
  run(): void;
}

const focus = (id: string): void => document.getElementById(id)?.focus();
const showsMutants = (): boolean => /^(?:queue|file|mutant)$/.test(route.value.view);
const withMutant = (action: () => void) => (): void =>
  void (showsMutants() && selected.value !== undefined && action());

export function showHelp(): void {
  document.querySelector('dialog')?.showModal();
}

export const BINDINGS: Binding[] = [
  { key: 'j', does: 'Next mutant', repeats: true, run: () => showsMutants() && step(1) },
  { key: 'k', does: 'Previous mutant', repeats: true, run: () => showsMutants() && step(-1) },
  { key: 't', does: 'Needs a test', run: withMutant(() => decide('needs-test')) },
  { key: 'e', does: 'Equivalent', run: withMutant(() => decide('equivalent')) },
  { key: 'w', does: 'Not worth it', run: withMutant(() => decide('not-worth-it')) },
  { key: 'n', does: 'Write a note', run: () => focus('note') },
  { key: 'u', does: 'Undo the last decision', run: undo },
  { key: 'r', does: 'Recheck the mutant', run: withMutant(recheck) },
  { key: 'f', does: 'Show it in its file', run: withMutant(() => go({ view: 'file' })) },
  { key: 'm', does: 'Show it on its own page', run: withMutant(() => go({ view: 'mutant' })) },
  { key: 'o', does: 'Overview', run: () => go({ view: 'overview', all: '' }) },
  { key: 'q', does: 'Queue', run: () => go({ view: 'queue', all: '' }) },
  { key: 'c', does: 'Compare runs', run: () => go({ view: 'compare' }) },
  { key: '/', does: 'Search', run: () => focus('search') },
  {
    key: 'Escape',
    does: 'Leave a field, or close the panel',
    run: () => route.value.view === 'file' && adjust({ id: '' }),
  },
  { key: '?', does: 'These keys', run: showHelp },
];

export function listenForKeys(): void {
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey, repeat, isComposing } = event;
    if (ctrlKey || metaKey || altKey || isComposing || document.querySelector('dialog[open], :popover-open')) return;
    const field = (event.target as Element).closest<HTMLElement>('input, textarea, select');
    if (field) return void (key === 'Escape' && field.blur());
    const binding = BINDINGS.find((each) => each.key === key);
    if (!binding || (repeat && !binding.repeats)) return;
    event.preventDefault();
    binding.run();
  });
}
