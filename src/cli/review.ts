// `allele review`: serves the review page until it is interrupted.
import { once } from 'node:events';
import fs from 'node:fs';
import type { AddressInfo } from 'node:net';
import { findRoot, realFolder } from '../config/root.ts';
import { UserError } from '../errors.ts';
import type { Status } from '../mutants/verdict.ts';
import { type ReadFlags, type Readings, readReports } from '../reports/read/index.ts';
import { MARV_FILE } from '../reports/read/marv-config.ts';
import { counted, printableLines } from '../reports/write/words.ts';
import { Desk } from '../review/desk.ts';
import { REVIEWS_FILE } from '../review/review.ts';
import { serve } from '../review/server.ts';
import { Shelf } from '../review/shelf.ts';
import { readReviews } from '../review/store.ts';
import { ExitStatus } from './exit-status.ts';
import { listenForInterruption } from './interruption.ts';

export async function reviewCommand(paths: string[], flags: ReadFlags): Promise<number> {
  const root = findRoot(realFolder(process.cwd()));
  const say = (text: string): boolean => process.stderr.write(`${printableLines(text)}\n`);
  const readAgain = (): Promise<Readings> => readReports(paths, { ...flags, onWait: say });
  const readings = await readAgain();
  for (const { file, cause } of readings.refusals) say(`Cannot read ${file}: ${cause}`);
  readings.notes.forEach(say);
  if (readings.reports.length === 0 && paths.length > 0) throw new UserError('There is no report to show.');
  if (readings.reports.length === 0)
    say('There is no report yet. Run allele, and the page fills as the verdicts come.');
  // A damaged file is better heard of now than at the first review.
  await readReviews(root);

  const { signal } = listenForInterruption();
  const shelf = new Shelf({ root, readings, readAgain, awaitsRuns: paths.length === 0 });
  const desk = new Desk(shelf, (id) => recheck(id, signal));
  await desk.watch();
  const server = await serve(desk, readings.marv.port);
  const mutants = [...shelf.library.sheets.values()].reduce((sum, sheet) => sum + sheet.mutants.length, 0);
  process.stdout.write(
    `Review ${counted(mutants, 'mutant')} at http://127.0.0.1:${(server.address() as AddressInfo).port}/\n`,
  );
  say(`Each review is saved at once, in ${REVIEWS_FILE}. Ctrl-C ends the server.`);

  if (!signal.aborted) await once(signal, 'abort');
  server.close().closeAllConnections();
  // marv leaves its export behind when it ends, and whoever uses its settings expects that.
  const usesMarv = flags.output ?? flags.merge ?? flags.config ?? fs.existsSync(MARV_FILE);
  if (usesMarv && shelf.readings.reports.length > 0)
    await (await import('./export.ts')).exportCommand(paths, { ...flags, to: 'marv' });
  return ExitStatus.success;
}

async function recheck(id: string, signal: AbortSignal): Promise<Status> {
  const [{ loadSettings }, { recheckMutants }] = await Promise.all([
    import('../config/settings.ts'),
    import('../recheck.ts'),
  ]);
  const [explanation] = await recheckMutants(await loadSettings({}), [id], { signal });
  return explanation!.change.mutant.status;
}
