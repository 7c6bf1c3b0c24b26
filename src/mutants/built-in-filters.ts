// The names and reasons of the built-in filters, which are the same in every language that has them.
import type { Filter } from './filter.ts';
import type { Site } from './operator.ts';

const REASONS = {
  assertions: 'it changes only what an assertion says, or one that production does not enforce',
  capacity: 'it changes only how much room is reserved',
  development: 'it changes only the warnings of a development build',
  generated: 'a tool wrote this code',
  logging: 'it changes only what is logged',
  'no-op': 'the code does the same with the change as without it',
};

const GENERATED_MARK =
  /@generated\b|generated\b[^]{0,200}\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b[^]{0,200}generated/i;

export function builtInFilters<S extends Site>(
  tests: Partial<Record<keyof typeof REASONS, Filter<S>['rejects']>>,
): Filter<S>[] {
  return Object.entries(tests).map(([name, rejects]) => ({
    name,
    reason: REASONS[name as keyof typeof REASONS],
    rejects,
  }));
}

/** Whether the comments at the top of a file say that a tool wrote it. */
export function saysGenerated(comments: string): boolean {
  return GENERATED_MARK.test(comments);
}
