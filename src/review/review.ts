// What a review is: a person's note and decision about one mutant, of any tool.

export const REVIEWS_FILE = '.allele/reviews.yaml';

/** The tool of a review that names none. */
export const ALLELE = 'Allele';

export const DECISIONS = ['needs-test', 'equivalent', 'not-worth-it'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What tells a mutant again in a later report. */
export interface Subject {
  /** Allele's id for its own mutants. For another tool's, a digest that leaves out the line number. */
  id: string;
  tool: string;
  file: string;
  operator: string;
  /** The start of the code that is replaced, and of what replaces it. */
  from: string;
  to: string;
  /** A digest of the change and of the lines that it is on, wherever those are. */
  anchor?: string;
  /** A digest of the definition that holds it, or for another tool's mutant of the lines next to it. */
  context?: string;
}

export interface Review extends Subject {
  decision?: Decision;
  note?: string;
  /** When it was last changed, in ISO 8601. Of two reviews of one mutant that a merge leaves, the later counts. */
  at?: string;
}

/** What is left out stays as it is. `null` takes a decision back, and an empty note removes the note. */
export interface Amendment {
  decision?: Decision | null;
  note?: string;
  /** The note that the writer saw. If another has been saved since, both are kept. */
  seenNote?: string;
}

/** Whether the mutant is Ignored. */
export function setsAside(decision: Decision | undefined): boolean {
  return decision === 'equivalent' || decision === 'not-worth-it';
}

const REASON_PREFIX = 'review: ';

/** The `statusReason` of a mutant that the review sets aside. */
export function reasonOf({ decision, note }: Pick<Review, 'decision' | 'note'>): string {
  if (decision === 'equivalent') return `${REASON_PREFIX}equivalent${note ? `: ${note}` : ''}`;
  return REASON_PREFIX + (note ?? 'not worth it');
}

export function isReviewReason(reason: string | undefined): boolean {
  return reason?.startsWith(REASON_PREFIX) === true;
}

/** The review as plain text, for a format that has no place for a decision. */
export function textOf({ decision, note }: Pick<Review, 'decision' | 'note'>): string {
  return [decision && DECISION_WORDS[decision], note].filter(Boolean).join(': ');
}

export const DECISION_WORDS: Record<Decision, string> = {
  'needs-test': 'Needs a test',
  equivalent: 'Equivalent',
  'not-worth-it': 'Not worth it',
};
