// The commands and their flags. Each command's code is loaded only when it runs, which keeps `--help` quick.
import fs from 'node:fs';
import { Command, Option } from 'commander';
import { flagOf, optionKeys, options, readOptions, readValue, usageOf } from '../config/options.ts';
import type { Option as TableOption, OptionKey } from '../config/options.ts';
import { count } from '../config/values.ts';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { version } from '../version.ts';
import type { ExportFlags } from './export.ts';
import { addReportFlags } from './report-flags.ts';
import { addStrykerFlags, separateStryker } from './stryker-flags.ts';

const HELP_FOOTER = `
Stryker's configuration file and flags work too.

Exit status:
  0  nothing is undetected, or the threshold is met
  1  bad arguments, configuration or input
  2  the tests fail with no mutant
  3  undetected mutants remain, or the score is below the threshold
  4  a fault in Allele`;

export function createProgram(): Command {
  const program = new Command('allele')
    .description('Finds the changes to your code that your tests miss.')
    .usage('[command] [options] [paths...]')
    .helpCommand(true)
    .version(version);

  const run = program
    .command('run', { isDefault: true })
    .description('mutate the sources and run the tests (the default command)')
    .argument(usageOf('paths'), helpFor('paths'))
    .action(async (args: string[], all: object) => {
      const { paths, flags, stryker } = separateStryker(args, all);
      if (program.args[0] !== 'run') rejectMisspeltCommand(paths[0], program);
      const coverage = 'coverage' in flags && flags.coverage === false ? { coverage: 'off' } : {};
      const given = readOptions({ ...flags, ...coverage, paths }, (key) =>
        key === 'paths' ? 'The arguments' : flagOf(key),
      );
      const { runCommand } = await import('./run.ts');
      process.exitCode = await runCommand(given, stryker);
    });
  for (const key of optionKeys) if (key !== 'paths') run.addOption(flagFor(key));
  run.option('--no-coverage', 'the same as --coverage off');
  addStrykerFlags(run);

  program
    .command('suggest')
    .description('find and prove tests that kill undetected mutants')
    .argument('[ids...]', "the mutants' ids (default: all that are undetected)")
    .option('--write', 'add the proven tests to the project')
    .option('--time-limit <seconds>', 'how long to look for inputs (default: 60)')
    .addOption(flagFor('maxWorkers'))
    .addOption(flagFor('runnerArgs'))
    .action(async (ids: string[], { write, timeLimit, ...flags }: { write?: boolean; timeLimit?: string }) => {
      const seconds = timeLimit === undefined ? undefined : readValue(count, timeLimit, '--time-limit');
      const { suggestCommand } = await import('./suggest.ts');
      process.exitCode = await suggestCommand(ids, readOptions(flags, flagOf), { write, seconds });
    });

  program
    .command('ignore')
    .description('set mutants aside until their code changes, and say why')
    .argument('<ids...>', "the mutants' ids")
    .option('--reason <text>', 'why no test is needed (required)')
    .option('--equivalent', 'no test could tell the mutant from the original')
    .option('--undo', "remove the mutants' reviews")
    .action(async (ids: string[], flags: object) => {
      const { ignoreCommand } = await import('./ignore.ts');
      process.exitCode = await ignoreCommand(ids, flags);
    });

  program
    .command('merge')
    .description("join the reports of a run's shards into the project's report and snapshots")
    .argument('<reports...>', "each shard's report, or a folder of them")
    .addOption(flagFor('threshold'))
    .addOption(flagFor('format'))
    .action(async (names: string[], flags: object) => {
      const { mergeCommand } = await import('./merge.ts');
      process.exitCode = await mergeCommand(names, readOptions(flags, flagOf));
    });

  program
    .command('audit')
    .description('check the last report with real edits and the plain test command')
    .argument('[file]', "Stryker's configuration, if the run was given one")
    .option('--sample <n>', 'check only this many verdicts, half of them undetected')
    .addOption(flagFor('timeoutFactor'))
    .addOption(flagFor('runner'))
    .addOption(flagFor('runnerArgs'))
    .action(async (file: string | undefined, { sample, ...flags }: { sample?: string }) => {
      const size = sample === undefined ? undefined : readValue(count, sample, '--sample');
      const { auditCommand } = await import('./audit.ts');
      process.exitCode = await auditCommand(readOptions(flags, flagOf), size, { file });
    });

  program
    .command('explain')
    .description("show a mutant's card, or say what an operator or a filter does; with no name, list the operators")
    .argument('[name]', "a mutant's id, an operator, a namespace, a set or a filter")
    .option('--all', 'show every card of the last report, or those of the named file or folder')
    .addOption(flagFor('plugins'))
    .action(async (name: string | undefined, { all, ...flags }: { all?: boolean }) => {
      const { explainCommand } = await import('./explain.ts');
      process.exitCode = await explainCommand(name, readOptions(flags, flagOf), all);
    });

  program
    .command('init')
    .description('write an allele.yaml that lists every key')
    .option('-f, --frameworks <names...>', "instead, add these tools' reports to .marv.yml")
    .option('-c, --config <file>', 'with -f, the file to add them to')
    .action(async ({ frameworks, config }: { frameworks?: string[]; config?: string }) => {
      if (config !== undefined && !frameworks) throw new UserError('--config goes with --frameworks.');
      process.exitCode = frameworks
        ? await (await import('./init-frameworks.ts')).initFrameworksCommand(frameworks, config)
        : (await import('./init.ts')).initCommand();
    });

  addReportFlags(program.command('review'))
    .description("serve the review page, for Allele's results and other tools'")
    .action(async (paths: string[], flags: object) => {
      const { reviewCommand } = await import('./review.ts');
      process.exitCode = await reviewCommand(paths, flags);
    });

  addReportFlags(program.command('export'))
    .description("convert any tool's reports to marv's JSON, the report schema or a page")
    .addOption(new Option('--to <format>', 'the format').choices(['marv', 'schema', 'html']).default('marv'))
    .action(async (paths: string[], flags: ExportFlags) => {
      const { exportCommand } = await import('./export.ts');
      process.exitCode = await exportCommand(paths, flags);
    });

  program
    .command('frameworks')
    .description('list the tools whose reports Allele reads')
    .action(async () => {
      const { frameworksCommand } = await import('./frameworks.ts');
      process.exitCode = frameworksCommand();
    });

  program
    .command('lsp')
    .description('serve markers, cards and actions to an editor, on standard input and output')
    // Many editors pass this to every language server.
    .addOption(new Option('--stdio').hideHelp())
    .action(async () => (await import('./lsp.ts')).lspCommand());

  program
    .command('mcp')
    .description('serve tools to a coding agent, on standard input and output')
    .argument('[folder]', 'the project (default: the working folder)')
    .action(async (folder?: string) => (await import('./mcp.ts')).mcpCommand(folder));

  // Most people never type `run`, so its arguments and options belong in the first help that they see.
  const runHelp = (): string => run.helpInformation().replace(/^[^]*?(?=Arguments:)/, '');
  return program.addHelpText('after', () => `\n${runHelp().replace(/^(\w+):$/gm, '$1 of run:')}${HELP_FOOTER}`);
}

function flagFor(key: OptionKey): Option {
  const flag = new Option(usageOf(key), helpFor(key));
  if (!options[key].kind.repeatable) return flag;
  return flag.argParser((value, earlier?: string) => (earlier === undefined ? value : `${earlier},${value}`));
}

function helpFor(key: OptionKey): string {
  const { description, defaultText }: TableOption = options[key];
  return defaultText ? `${description} (default: ${defaultText})` : description;
}

/** Since `run` is the default, a mistyped command arrives as its first path. */
function rejectMisspeltCommand(word: string | undefined, program: Command): void {
  if (word === undefined || !/^[a-z]+$/i.test(word) || fs.existsSync(word)) return;
  const commands = program.commands.map((command) => command.name());
  const folders = fs.readdirSync('.');
  const advice = didYouMean(word, [...commands, ...folders]) || ` The commands are ${commands.join(', ')}.`;
  throw new UserError(`"${word}" is not a command, a file or a folder.${advice}`);
}
