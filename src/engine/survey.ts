// Finds the mutants that some tests reach, and tries none of them.
import type { Mutant } from '../mutants/mutant.ts';
import type { Case, Reach } from './cases.ts';
import type { Job } from './job.ts';
import { judge } from './judge.ts';
import { Trail } from './trail.ts';

export interface Surveyed {
  /** Tests, and files that tests may load or read. */
  testware: ReadonlySet<string>;
  /** Whether those load this source. It is asked only where tests share a process, and so share what they load. */
  isLoaded(file: string): boolean;
}

/** A test file is run by itself. To find who takes in a helper or a fixture, all the others have to run too. */
export async function mutantsReachedBy(surveyed: Surveyed, job: Job): Promise<Set<Mutant>> {
  const { testware } = surveyed;
  const own = await survey(job, surveyed, (_, files) => files.some((file) => testware.has(file)));
  const { units = [], unitFiles } = own.trail.suite ?? {};
  const isLeft = (unit: string): boolean => !own.trail.units.has(unit);
  const isShared = [...testware].some((file) => !unitFiles?.has(file));
  const others = isShared && units.some(isLeft) ? await survey(job, surveyed, isLeft) : undefined;
  return new Set([...own.reached, ...(others?.reached ?? [])]);
}

async function survey(
  job: Job,
  { testware, isLoaded }: Surveyed,
  needs: (unit: string, files: readonly string[]) => boolean,
): Promise<{ trail: Trail; reached: Mutant[] }> {
  const trail = new Trail();
  const no = (): boolean => false;
  let cases: readonly Case[] = [];
  await judge({
    ...job,
    coverage: 'per-test',
    memory: { trail, needs, entries: new Set(), isSettled: no, isCleared: no, wasReached: no },
    takeCases: (opened) => (cases = opened),
    // The run that follows says all the rest again.
    onProgress: (progress) => progress.kind === 'baseline' && job.onProgress?.(progress),
  });

  const shared = [...testware].filter((file) => !trail.suite?.unitFiles.has(file));
  const sharers = new Set(
    [...trail.units]
      .filter(([, { inputs, isOpaque }]) =>
        shared.some((file) => isOpaque || inputs.loaded.has(file) || inputs.read.has(file)),
      )
      .map(([unit]) => unit),
  );
  const counts = ({ subject, tests, outside }: Reach, { file }: Mutant): boolean => {
    const { files } = subject.unit;
    if (sharers.has(subject.key) || files.every((each) => testware.has(each))) return true;
    return (
      tests.some((test) => testware.has(subject.tests[test]!.file)) ||
      (outside !== 'never' && files.length > 1 && isLoaded(file))
    );
  };
  // A fresh process does not show what it takes in, and a whole command does not show which of its tests ran.
  const mayCount = ({ units }: Case['fresh'][number]): boolean =>
    !units || shared.length > 0 || units.some(({ files }) => files.some((file) => testware.has(file)));
  const reached = cases.filter(
    ({ mutant, reaches, fresh }) => reaches.some((reach) => counts(reach, mutant)) || fresh.some(mayCount),
  );
  return { trail, reached: reached.map(({ mutant }) => mutant) };
}
