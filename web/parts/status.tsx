// Statuses, scores and decisions in words and shapes, so that none rests on colour alone.
import type { JSX } from 'preact';
import type { Status } from '../../src/mutants/verdict.ts';
import { percent } from '../../src/reports/write/words.ts';
import { type Mark, STATUSES } from '../../src/review/protocol.ts';
import { DECISION_WORDS } from '../../src/review/review.ts';
import { reports } from '../state/catalogue.ts';
import { type Counts, howMany, scoreOf } from '../state/counts.ts';
import { Icon } from './icon.tsx';

export const STATUS_WORDS: Record<Status, string> = {
  Survived: 'Survived',
  NoCoverage: 'No coverage',
  Killed: 'Killed',
  Timeout: 'Timeout',
  RuntimeError: 'Runtime error',
  CompileError: 'Compile error',
  Ignored: 'Ignored',
  Pending: 'Pending',
};

/** The score is the bar's first part. */
export const BAR_ORDER = STATUSES.toSorted(
  (one, other) => Number(/Killed|Timeout/.test(other)) - Number(/Killed|Timeout/.test(one)),
);

export const number = new Intl.NumberFormat('en').format;

export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function inWords(counts: Counts): string {
  const present = BAR_ORDER.filter((status) => howMany(counts, status) > 0);
  return present.map((status) => `${number(howMany(counts, status))} ${STATUS_WORDS[status].toLowerCase()}`).join(', ');
}

export function StatusIcon({ status }: { status: Status }): JSX.Element {
  return (
    <span class={`status-icon ${status}`} role="img" aria-label={STATUS_WORDS[status]} title={STATUS_WORDS[status]}>
      <Icon name={status} />
    </span>
  );
}

export function Badge({ status }: { status: Status }): JSX.Element {
  return (
    <span class={`badge ${status}`}>
      <Icon name={status} />
      {STATUS_WORDS[status]}
    </span>
  );
}

export function Bar({ counts }: { counts: Counts }): JSX.Element {
  const present = BAR_ORDER.filter((status) => howMany(counts, status) > 0);
  return (
    <span class="bar" role="img" aria-label={inWords(counts)} title={inWords(counts)}>
      {present.map((status) => (
        <span class={`fill ${status}`} style={{ flexGrow: howMany(counts, status) }} />
      ))}
    </span>
  );
}

export function Score({ counts }: { counts: Counts }): JSX.Element {
  const score = scoreOf(counts);
  if (score === undefined)
    return (
      <span class="score" title="No mutant counts towards a score">
        –
      </span>
    );
  const { high = 80, low = 60 } = reports.value[0]?.thresholds ?? {};
  return <span class={`score ${score >= high ? 'high' : score >= low ? 'middling' : 'low'}`}>{percent(score)}</span>;
}

export function MarkTag({ mark }: { mark: Mark | undefined }): JSX.Element | null {
  const { decision, note, lapsed } = mark ?? {};
  if (!decision && !note) return null;
  const [icon, words] = !decision
    ? (['note', 'Note'] as const)
    : lapsed
      ? (['lapsed', 'Lapsed'] as const)
      : [decision, DECISION_WORDS[decision]];
  return (
    <span class={`tag tag-${icon}`} title={note}>
      <Icon name={icon} />
      {words}
    </span>
  );
}
