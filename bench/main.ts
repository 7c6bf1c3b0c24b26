// `npm run bench`: compares Allele with Stryker on real projects.
import os from 'node:os';
import path from 'node:path';
import { Command, Option } from 'commander';
import { readValue } from '../src/config/options.ts';
import { count } from '../src/config/values.ts';
import { UserError } from '../src/errors.ts';
import { hold } from './contest.ts';
import { definitionOf, projectNames, setUp } from './corpus.ts';
import { geometricMean, speedUp, summarize } from './summary.ts';

async function bench(names: string[], flags: { scope: string; dir: string; workers: string }): Promise<void> {
  const definitions = names.map(definitionOf);
  const workers = readValue(count, flags.workers, '--workers');
  // npm starts scripts in the package's folder, and keeps the user's own in INIT_CWD.
  const folder = path.resolve(process.env.INIT_CWD ?? '.', flags.dir);
  if (`${folder}${path.sep}`.startsWith(path.join(import.meta.dirname, '..', path.sep))) {
    throw new UserError("--dir must be outside this repository, or the projects would see Allele's own packages.");
  }

  const speedUps: number[] = [];
  for (const definition of definitions) {
    const root = path.join(folder, definition.name);
    const results = path.join(folder, '.results', `${definition.name}-${flags.scope}`);
    console.error(`${definition.name}: setting up in ${root}`);
    setUp(definition, root);
    const result = await hold({ definition, root, scope: definition.scopes[flags.scope] ?? [], workers, results });
    speedUps.push(speedUp(result));
    const title = `${definition.name}, ${flags.scope} scope, ${workers} workers, Node ${process.versions.node}`;
    console.log(['', title, ...summarize(result), `Reports and logs: ${results}`, ''].join('\n'));
  }
  if (speedUps.length > 1) console.log(`Geometric mean: ${geometricMean(speedUps).toFixed(2)}× as fast as Stryker.`);
}

await new Command('npm run bench --')
  .description('Runs the plain suite, Stryker and Allele on each project, with nothing cached.')
  .argument('<names...>', projectNames().join(', '))
  .addOption(new Option('--scope <scope>', 'how much to mutate').choices(['small', 'large']).default('small'))
  .option('--dir <folder>', 'where the projects are set up and kept', path.join(os.tmpdir(), 'allele-corpus'))
  .option('--workers <n>', 'workers for each tool', String(os.availableParallelism()))
  .action(bench)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof UserError ? error.message : error);
    process.exitCode = 1;
  });
