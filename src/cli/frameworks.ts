// `allele frameworks`: lists the tools whose reports can be read.
import { frameworkKeys, frameworks, marvNameOf } from '../reports/read/frameworks.ts';
import { ExitStatus } from './exit-status.ts';

export function frameworksCommand(): number {
  const rows = frameworkKeys.map((key) => {
    const { title, language, places, keys = {} } = frameworks[key];
    return [marvNameOf(key), title, language, Object.values(keys)[0] ?? places[0]!];
  });
  const table = [['Name', 'Tool', 'Languages', 'Usual report'], ...rows];
  const widths = table[0]!.map((_, column) => Math.max(...table.map((row) => row[column]!.length)));
  const lines = table.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]!))
      .join('  ')
      .trimEnd(),
  );
  process.stdout.write(
    `${lines.join('\n')}\n\nallele review finds these by itself. For another place: allele init -f NAME\n`,
  );
  return ExitStatus.success;
}
