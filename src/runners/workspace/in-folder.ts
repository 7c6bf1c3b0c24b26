// Makes a package's runner one of the project's.
import path from 'node:path';
import type { Runner, Session, Unit } from '../../engine/runner.ts';

/** `folder` is relative to the project, with forward slashes. A session's files already are. */
export function inFolder(runner: Runner, folder: string): Runner {
  const prefix = `${folder}:`;
  const ownId = (id: string): string => id.slice(prefix.length);
  const ownUnit = (unit: Unit): Unit => ({
    ...unit,
    id: ownId(unit.id),
    files: unit.files.map((file) => path.posix.relative(folder, file)),
  });

  const withPrefix = (session: Session): Session => ({
    ...session,
    units: session.units.map((unit) => ({ ...unit, id: prefix + unit.id })),
    async startWorker(unit) {
      const worker = await session.startWorker(ownUnit(unit));
      if ('unavailable' in worker) return worker;
      return { ...worker, run: (trial, waiting) => worker.run({ ...trial, unit: ownId(trial.unit) }, waiting) };
    },
  });

  return {
    ...runner,
    name: `${runner.name} in ${folder}`,
    command: (copy, units) => runner.command(path.join(copy, folder), units?.map(ownUnit)),
    async open(place) {
      const session = await runner.open({ ...place, copy: path.join(place.copy, folder) });
      return 'unavailable' in session ? session : withPrefix(session);
    },
  };
}
