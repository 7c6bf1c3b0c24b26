// Sets aside, in a run, the mutants that reviews ignore, and names each ignore that has lapsed.
import { quoted } from '../cards/card.ts';
import type { ProjectState } from '../history/project-state.ts';
import type { Mutant, Source } from '../mutants/mutant.ts';
import { positionsIn } from '../reports/positions.ts';
import { type ReportedMutant, reportMutant } from '../reports/report.ts';
import { oneLine } from '../reports/write/words.ts';
import { matchReviews } from './match.ts';
import { ALLELE, reasonOf, type Review, setsAside } from './review.ts';
import { readReviews } from './store.ts';
import { type Sheet, squashed } from './subjects.ts';

const MOST_NAMED = 10;

export async function honourReviews(
  state: ProjectState,
  sources: readonly Source[],
  notify: (text: string) => void,
): Promise<void> {
  const reviews = await readReviews(state.root);
  if (reviews.size === 0) return;
  hashDefinitions(state, sources);
  const originals = new Map<ReportedMutant, Mutant>();
  const sheets = sources.map(({ file, text, mutants }): Sheet => {
    const positions = positionsIn(text);
    const reported = mutants.map((mutant) => reportMutant(mutant, undefined, positions));
    reported.forEach((each, at) => originals.set(each, mutants[at]!));
    return { tool: ALLELE, file, source: text, mutants: reported };
  });

  const texts = new Map(sources.map(({ file, text }) => [file, text]));
  const { standing, lapsed, orphans } = matchReviews(reviews, sheets, ({ file, context, from }) => {
    if (!texts.has(file) && !state.has(file)) return false;
    const definitions = context ? state.outlineOf(file)?.definitions : undefined;
    if (definitions) return Object.values(definitions).includes(context!);
    return squashed(texts.get(file) ?? from).includes(squashed(from));
  });
  for (const [mutant, review] of standing) {
    if (setsAside(review.decision)) originals.get(mutant)!.setAside ??= { status: 'Ignored', reason: reasonOf(review) };
  }

  const ignores = (review: Review): boolean => setsAside(review.decision);
  const isOfThisRun = ({ file }: Review): boolean => texts.has(file) || !state.has(file);
  const notices = [
    ...[...lapsed.values()].filter(ignores).map((review) => lapseOf(review, 'the code around it has changed')),
    ...orphans
      .filter((review) => ignores(review) && isOfThisRun(review))
      .map((each) => lapseOf(each, 'its code has changed')),
  ];
  for (const text of notices.slice(0, MOST_NAMED)) notify(text);
  if (notices.length > MOST_NAMED) notify(`${notices.length - MOST_NAMED} more have lapsed: see allele review.`);
}

/** With these in the report, a review that is written later knows which code it vouches for. */
export function hashDefinitions(state: ProjectState, sources: readonly Source[]): void {
  for (const { file, mutants } of sources.filter((source) => source.mutants.length > 0)) {
    const definitions = new Map(Object.entries(state.outlineOf(file)?.definitions ?? {}));
    for (const mutant of mutants) mutant.definitionHash = definitions.get(mutant.definition);
  }
}

function lapseOf({ id, file, note }: Review, cause: string): string {
  const which = `${id} in ${file}${note ? ` ("${oneLine(note, 60)}")` : ''}`;
  return `The ignore of ${which} has lapsed, as ${cause}. Review it again, or clear it: allele ignore ${quoted(id)} --undo`;
}
