// The workers of a kept session. Each run borrows them, and gives back those that it has not stopped.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Session, Unit, Worker } from '../runner.ts';

/** How long a trial may go on after its run has ended. A new worker would cost more. */
const GRACE_MS = 200;
const OVER = { unavailable: 'the run is over' };

interface Member {
  worker: Worker;
  kind: string;
  /** What was edited since its last trial, if that was in an earlier run. */
  edited?: string[] | undefined;
  trial?: Promise<void> | undefined;
}

export interface Loan extends Pick<Session, 'startWorker'> {
  end(): Promise<void>;
}

export class WorkerPool {
  /** Every module that a worker has loaded, by absolute path. */
  readonly loaded = new Set<string>();
  readonly #session: Session;
  readonly #idle = new Set<Member>();

  constructor(session: Session) {
    this.#session = session;
  }

  noteEdits(files: readonly string[]): void {
    for (const member of this.#idle) member.edited = [...new Set([...(member.edited ?? []), ...files])];
  }

  /** `signal` ends the loan too. */
  lend(signal: AbortSignal): Loan {
    const lent = new Set<Member>();
    const ending = new AbortController();
    const ended = once(ending.signal, 'abort').then(() =>
      Promise.all([...lent].map((member) => this.#takeBack(member))),
    );
    const end = async (): Promise<void> => {
      signal.removeEventListener('abort', end);
      ending.abort();
      await ended;
    };
    signal.addEventListener('abort', end);

    return {
      end,
      startWorker: async (unit, mustBeNew) => {
        if (ending.signal.aborted) return OVER;
        const finding = this.#find(unit, mustBeNew);
        const member = await Promise.race([finding, ended.then(() => OVER)]);
        if (ending.signal.aborted) {
          void finding.then((late) => 'worker' in late && late.worker.stop());
          return OVER;
        }
        if ('unavailable' in member) return member;
        lent.add(member);
        return asWorker(member, this.loaded, () => lent.delete(member));
      },
    };
  }

  async #find(unit: Unit, mustBeNew = false): Promise<Member | { unavailable: string }> {
    const idle = [...this.#idle];
    const used = mustBeNew ? undefined : idle.find(({ kind }) => kind === unit.kind);
    // A new worker takes the place of an idle one, so that there are never more than a run uses at once.
    const taken = used ?? idle[0];
    this.#idle.delete(taken!);
    if (used) return used;
    taken?.worker.stop();
    const worker = await this.#session.startWorker(unit);
    return 'unavailable' in worker ? worker : { worker, kind: unit.kind };
  }

  async #takeBack(member: Member): Promise<void> {
    if (member.trial) await Promise.race([member.trial, sleep(GRACE_MS)]);
    if (member.trial) member.worker.stop();
    else this.#idle.add(member);
  }
}

function asWorker(member: Member, loaded: Set<string>, onStop: () => void): Worker {
  return {
    async run(trial, waiting) {
      const { worker, edited } = member;
      member.edited = undefined;
      const running = worker.run(edited ? { ...trial, reset: 'all', edited } : trial, waiting);
      // A trial that ends with no observation leaves a worker that is fit for nothing.
      member.trial = running.then((result) => void ('failures' in result && (member.trial = undefined)));
      const result = await running;
      if ('inputs' in result) for (const file of result.inputs?.loaded ?? []) loaded.add(file);
      // It may have died while it waited, which says nothing about this trial.
      return edited && result.outcome === 'lost' ? { outcome: 'spent' } : result;
    },
    stop() {
      onStop();
      member.worker.stop();
    },
  };
}
