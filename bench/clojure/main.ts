// `npm run bench:clojure`: compares Allele with a process per mutant, on three Clojure libraries.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Argument, Command } from 'commander';
import { readValue } from '../../src/config/options.ts';
import { count } from '../../src/config/values.ts';
import { digest } from '../../src/digest.ts';
import { isDetected, isUndetected } from '../../src/mutants/verdict.ts';
import { changesOf } from '../../src/reports/change.ts';
import { loadReport } from '../../src/reports/store.ts';
import { changeLine } from '../../src/reports/write/finding.ts';
import { filesIn, runningTests, testNamespacesOf } from '../../src/runners/clojure/test-code.ts';
import { measure } from '../measure.ts';
import { geometricMean } from '../summary.ts';
import { LIBRARIES, setUp, SOURCES, TESTS } from './libraries.ts';
import { type Method, tryEach } from './process-per-mutant.ts';

const ALLELE = path.join(import.meta.dirname, '../../dist/cli.js');

interface Flags {
  dir: string;
  operators: string;
  workers: string;
  sample?: string;
}

/** Gives how many times as fast Allele is. */
async function contest(name: string, flags: Flags): Promise<number> {
  const workers = readValue(count, flags.workers, '--workers');
  const size = flags.sample === undefined ? Infinity : readValue(count, flags.sample, '--sample');
  const folder = path.resolve(process.env.INIT_CWD ?? '.', flags.dir);
  const root = setUp(name, folder);
  const log = path.join(folder, `${name}.log`);

  const tests = runningTests(testNamespacesOf(root, filesIn(root, [TESTS])));
  const command: Method['command'] = ['clojure', '-cp', [SOURCES, TESTS].join(path.delimiter), '-e', tests];
  const plain = await measure(command, root, log);
  const args = ['--operators', flags.operators, '--max-workers', flags.workers];
  const allele = await measure([process.execPath, ALLELE, ...args], root, log);
  if (plain.status !== 0 || (allele.status !== 0 && allele.status !== 3)) throw new Error(fs.readFileSync(log, 'utf8'));

  const all = changesOf(loadReport(root)!).filter(
    ({ mutant }) => isDetected(mutant.status) || isUndetected(mutant.status),
  );
  // clj-mutate spares what no test reaches.
  const covered = all.filter(({ mutant }) => mutant.status !== 'NoCoverage');
  const sample = covered
    .toSorted((one, other) => digest(one.mutant.id).localeCompare(digest(other.mutant.id)))
    .slice(0, size);
  const trials = await tryEach(sample, { root, command, plainSeconds: plain.seconds, workers });
  const mean = trials.reduce((sum, { seconds }) => sum + seconds, 0) / trials.length;
  const seconds = (mean * covered.length) / workers;
  const hung = trials.filter(({ outcome }) => outcome === 'hung');
  const disputed = trials.filter(({ change, outcome }) => isDetected(change.mutant.status) === (outcome === 'passed'));

  console.log(
    [
      `${name}: ${all.length} mutants, ${workers} workers`,
      `  plain suite        ${plain.seconds.toFixed(1)} s`,
      `  process per mutant ${seconds.toFixed(0)} s, from ${trials.length} of ${covered.length} mutants, of which ${hung.length} hung`,
      `  Allele             ${allele.seconds.toFixed(1)} s, ${Math.round((allele.peakBytes ?? Number.NaN) / 2 ** 20)} MiB`,
      `  Allele is ${(seconds / allele.seconds).toFixed(1)}× as fast. ${disputed.length} verdicts differ.`,
      ...disputed.map(({ change, outcome }) => `    the tests ${outcome}: ${changeLine(change)}`),
    ].join('\n'),
  );
  return seconds / allele.seconds;
}

await new Command('npm run bench:clojure --')
  .description('Runs the plain suite, Allele with nothing cached, and a process per mutant on each library.')
  .addArgument(new Argument('[names...]', 'all, if none is named').choices(Object.keys(LIBRARIES)))
  .option('--dir <folder>', 'where the libraries are set up and kept', path.join(os.tmpdir(), 'allele-corpus'))
  .option('--operators <list>', 'as for Allele', 'defaults')
  .option('--workers <n>', 'for each method', '2')
  .option('--sample <n>', 'start a process for only this many mutants, chosen by their ids, and scale the time')
  .action(async (names: string[], flags: Flags) => {
    const speedUps: number[] = [];
    for (const name of names.length > 0 ? names : Object.keys(LIBRARIES)) speedUps.push(await contest(name, flags));
    console.log(`Geometric mean: ${geometricMean(speedUps).toFixed(1)}× as fast as a process per mutant.`);
  })
  .parseAsync();
