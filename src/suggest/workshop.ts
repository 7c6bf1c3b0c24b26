// The project's test workers, on a scratch copy with some texts in it.
import { setMaxListeners } from 'node:events';
import type { Job } from '../engine/job.ts';
import { Lab, SHARED } from '../engine/lab.ts';
import { Lane, type Target } from '../engine/lane.ts';
import type { Scratch } from '../engine/scratch/scratch.ts';
import type { Switched } from '../engine/switched.ts';

/** All that a workshop is made from. */
export interface Ground {
  job: Job;
  scratch: Scratch;
  switched: Switched;
}

export interface Workshop {
  lanes: Lane[];
  /** Why a runner has no workers. */
  obstacles: string[];
  /** Starts the runners, and gives their units. */
  open(): Promise<Target[]>;
}

const WAITING = { silenceMs: 60_000, patienceMs: 10 * 60_000 };

/** `texts` take the place of the switched ones. No process outlives `action`. */
export async function inWorkshop<Result>(
  { job, scratch, switched }: Ground,
  texts: ReadonlyMap<string, string>,
  action: (workshop: Workshop) => Promise<Result>,
): Promise<Result> {
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(job.signal ? [job.signal] : [])]);
  setMaxListeners(0, signal);
  const lab = new Lab(job, signal, scratch, { ...switched, texts: new Map([...switched.texts, ...texts]) });
  const lanes = Array.from({ length: lab.pace.usual }, (_, index) => new Lane(lab, index));
  const obstacles: string[] = [];

  async function open(): Promise<Target[]> {
    const targets: Target[] = [];
    for (const runner of job.plan.runners) {
      const opened = await lab.open(runner, SHARED);
      if ('unavailable' in opened) obstacles.push(opened.unavailable);
      else
        targets.push(
          ...opened.session.units.map((unit) => ({ runner, unit, key: unit.id, may: [], waiting: WAITING })),
        );
    }
    if (lab.isSerial) lanes.splice(1);
    return targets;
  }

  try {
    return await action({ lanes, obstacles, open });
  } finally {
    ending.abort();
    await lab.close();
  }
}
