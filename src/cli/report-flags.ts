// The flags of the commands that read reports. The short ones are marv's.
import type { Command } from 'commander';

export function addReportFlags(command: Command): Command {
  const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  return command
    .argument('[reports...]', "any tool's report, or a folder (default: those in .marv.yml, or in the usual places)")
    .option('-c, --config <file>', "marv's configuration (default: .marv.yml)")
    .option('-m, --merge', "put all frameworks into one file of marv's format")
    .option('-o, --output <path>', "where to export to (default for marv's format: .marv)")
    .option('-p, --port <n>', "the review page's port (default: 8080)")
    .option('--source-root <folder>', 'another folder that sources may be read from', collect);
}
