// Runs the plain suite, Stryker and Allele on one project, one after the other.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../src/errors.ts';
import type { Report } from '../src/reports/report.ts';
import { REPORT_FILE } from '../src/reports/store.ts';
import { compare, narrowed, type Comparison } from './compare.ts';
import type { Definition } from './corpus.ts';
import { measure, type Measurement } from './measure.ts';

export interface Contest {
  definition: Definition;
  root: string;
  /** The paths to mutate. */
  scope: string[];
  workers: number;
  /** The folder for reports and logs. */
  results: string;
}

export interface Result {
  plain: Measurement;
  stryker: Measurement & { report: Report };
  allele: Measurement & { report: Report };
  comparison: Comparison;
}

const ALLELE = path.join(import.meta.dirname, '../dist/cli.js');
const STRYKER = 'node_modules/@stryker-mutator/core/bin/stryker.js';

export async function hold({ definition, root, scope, workers, results }: Contest): Promise<Result> {
  fs.rmSync(results, { recursive: true, force: true });
  fs.mkdirSync(results, { recursive: true });
  const result = (name: string): string => path.join(results, name);
  const reportOf = (tool: string): Report => JSON.parse(fs.readFileSync(result(`${tool}.json`), 'utf8'));

  async function timed(tool: string, command: [string, ...string[]], goodStatuses = [0]): Promise<Measurement> {
    console.error(`${definition.name}: running ${tool}`);
    const measurement = await measure(command, root, result(`${tool}.log`));
    if (goodStatuses.some((status) => status === measurement.status)) return measurement;
    throw new UserError(`${tool} ended with status ${measurement.status}. See ${result(`${tool}.log`)}.`);
  }

  // Neither tool is started through npx, so the plain suite is not either.
  const plain = await timed('plain', ['sh', '-c', definition.test.replace(/^npx /, '')]);

  const strykerOptions = { mutate: scope, concurrency: workers, jsonReporter: { fileName: result('stryker.json') } };
  fs.writeFileSync(result('stryker.conf.json'), JSON.stringify({ ...definition.stryker.options, ...strykerOptions }));
  const strykerRun = await timed('stryker', [process.execPath, STRYKER, 'run', result('stryker.conf.json')]);
  const stryker = { ...strykerRun, report: reportOf('stryker') };

  const flags = ['--operators', 'stryker', '--max-workers', String(workers)];
  const alleleRun = await timed('allele', [process.execPath, ALLELE, 'run', ...flags, ...scope], [0, 3]);
  fs.copyFileSync(path.join(root, REPORT_FILE), result('allele.json'));
  const allele = { ...alleleRun, report: reportOf('allele') };

  const comparison = compare(allele.report, stryker.report);
  const disputed = comparison.differences.map(({ ours }) => ours);
  fs.writeFileSync(result('differences.json'), JSON.stringify(narrowed(allele.report, disputed)));
  return { plain, stryker, allele, comparison };
}
