// The note and the decision for one mutant.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DECISION_WORDS, DECISIONS, isReviewReason, setsAside, textOf } from '../../src/review/review.ts';
import { isServed } from '../backend.ts';
import { Icon } from '../parts/icon.tsx';
import { canRecheck, decide, recheck, rechecking } from '../state/actions.ts';
import { addressAt } from '../state/catalogue.ts';
import { amend, decisionAt, marks } from '../state/reviews.ts';
import { mutantAt } from '../state/sheets.ts';
import { Notice } from './notices.tsx';

const KEYS = { 'needs-test': 't', equivalent: 'e', 'not-worth-it': 'w' };

export function ReviewForm({ row }: { row: number }): JSX.Element | null {
  const mark = marks.value.get(row);
  const current = decisionAt(row);
  const lapse = mark?.lapsed && mark.decision && (
    <Notice icon="lapsed">
      This was marked “{DECISION_WORDS[mark.decision].toLowerCase()}”. That has lapsed, as the code around it has
      changed.
    </Notice>
  );
  if (!isServed)
    return mark ? (
      <footer class="review">
        {lapse}
        <Notice icon={current ?? 'note'}>{textOf({ ...mark, decision: current })}</Notice>
      </footer>
    ) : null;

  const isReleased = !setsAside(current) && isReviewReason(mutantAt(row)?.mutant.statusReason);
  const { sheet, id } = addressAt(row);
  const isRechecking = rechecking.value === id;
  return (
    <footer class="review">
      {lapse}
      {isReleased && <Notice icon="note">No review sets this mutant aside any more, so the next run tries it.</Notice>}
      <Note key={sheet + id} row={row} saved={mark?.note ?? ''} />
      <div class="buttons">
        {DECISIONS.map((decision) => (
          <button
            aria-pressed={current === decision}
            aria-keyshortcuts={KEYS[decision]}
            onClick={() => decide(decision)}
          >
            <Icon name={decision} />
            {DECISION_WORDS[decision]}
            <kbd aria-hidden="true">{KEYS[decision]}</kbd>
          </button>
        ))}
        {canRecheck(row) && (
          <button
            class={isRechecking ? 'recheck busy' : 'recheck'}
            aria-disabled={!!rechecking.value}
            aria-keyshortcuts="r"
            onClick={recheck}
          >
            <Icon name="again" />
            {isRechecking ? 'Rechecking…' : 'Recheck'}
            <kbd aria-hidden="true">r</kbd>
          </button>
        )}
      </div>
    </footer>
  );
}

/** It is saved on Enter, and whenever the writer leaves it. A note from elsewhere never replaces a draft. */
function Note({ row, saved }: { row: number; saved: string }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const state = useRef({ address: addressAt(row), seenNote: saved, draft: undefined as string | undefined }).current;
  const save = (): void => {
    const note = state.draft?.trim();
    state.draft = undefined;
    if (note !== undefined && note !== state.seenNote) amend(state.address, { note, seenNote: state.seenNote });
  };
  useLayoutEffect(() => {
    if (state.draft === undefined) field.current!.value = state.seenNote = saved;
  });
  useLayoutEffect(() => save, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    field.current!.blur();
  };
  return (
    <label class="note">
      <textarea
        id="note"
        ref={field}
        rows={1}
        aria-label="Note"
        placeholder="Write a note. Enter saves it."
        onInput={({ currentTarget }) => (state.draft = currentTarget.value)}
        onBlur={save}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden="true">n</kbd>
    </label>
  );
}
