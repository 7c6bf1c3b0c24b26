// `npm run bench:java`: compares Allele with PIT on real projects.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Argument, Command } from 'commander';
import { globSync } from 'tinyglobby';
import { mutantsOf } from '../../src/reports/report.ts';
import { loadReport } from '../../src/reports/store.ts';
import { measure } from '../measure.ts';
import { geometricMean } from '../summary.ts';
import { PROJECTS, setUp } from './set-up.ts';

const ALLELE = path.join(import.meta.dirname, '../../dist/cli.js');

interface Contestant {
  command(workers: string): [string, ...string[]];
  statuses(root: string): string[];
}

const CONTESTANTS: Record<string, Contestant> = {
  plain: { command: () => ['mvn', '-B', '-q', '-o', 'test'], statuses: () => [] },
  pit: {
    command: (workers) => [
      'mvn',
      '-B',
      '-o',
      'test-compile',
      'org.pitest:pitest-maven:mutationCoverage',
      `-Dthreads=${workers}`,
    ],
    statuses: (root) =>
      globSync('**/pit-reports/mutations.xml', { cwd: root, absolute: true }).flatMap(
        (file) => fs.readFileSync(file, 'utf8').match(/(?<=<mutation [^>]*status=')\w+/g) ?? [],
      ),
  },
  allele: {
    command: (workers) => [
      process.execPath,
      ALLELE,
      '--operators',
      'pit',
      '--max-workers',
      workers,
      '--threshold',
      '0',
    ],
    statuses: (root) => mutantsOf(loadReport(root)!).map(({ status }) => status),
  },
};

/** Gives the mutants that it tried in a second. */
async function run(tool: string, root: string, workers: string): Promise<number> {
  for (const pom of globSync('{,*/}pom.xml', { cwd: root, absolute: true }))
    fs.rmSync(path.join(pom, '../target'), { recursive: true, force: true });
  const log = `${root}.${tool}.log`;
  const { status, seconds, peakBytes = 0 } = await measure(CONTESTANTS[tool]!.command(workers), root, log);
  if (status !== 0) throw new Error(`${tool} ended with status ${status}. See ${log}.`);
  const statuses = CONTESTANTS[tool]!.statuses(root);
  const counts = [...new Set(statuses)].map((each) => `${statuses.filter((other) => other === each).length} ${each}`);
  const figures = `${seconds.toFixed(1).padStart(7)} s${String(Math.round(peakBytes / 2 ** 20)).padStart(7)} MiB`;
  console.log(
    `  ${tool.padEnd(8)}${figures}${statuses.length > 0 ? `  ${statuses.length} mutants (${counts.join(', ')})` : ''}`,
  );
  return statuses.length / seconds;
}

async function bench(
  names: string[],
  { dir, workers, tools }: Record<'dir' | 'workers' | 'tools', string>,
): Promise<void> {
  const ratios: number[] = [];
  for (const name of names) {
    const root = path.resolve(process.env.INIT_CWD ?? '.', dir, name);
    setUp(name, root);
    console.log(`${name}, ${workers} workers`);
    const rates: Record<string, number> = {};
    for (const tool of Object.keys(CONTESTANTS).filter((each) => tools.includes(each)))
      rates[tool] = await run(tool, root, workers);
    if (!rates.allele || !rates.pit) continue;
    ratios.push(rates.allele / rates.pit);
    console.log(`  Allele tries ${ratios.at(-1)!.toFixed(2)}× as many mutants a second.`);
  }
  if (ratios.length > 1) console.log(`Geometric mean: ${geometricMean(ratios).toFixed(2)}×.`);
}

await new Command('npm run bench:java --')
  .description('Runs the plain suite, PIT and Allele on each project, with nothing cached or built.')
  .addArgument(new Argument('<names...>').choices(PROJECTS))
  .option('--dir <folder>', 'where the projects are set up and kept', path.join(os.tmpdir(), 'allele-corpus'))
  .option('--workers <n>', 'workers for each tool', '2')
  .option('--tools <list>', 'which to run', Object.keys(CONTESTANTS).join())
  .action(bench)
  .parseAsync();
