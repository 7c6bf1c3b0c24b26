// Writes the undetected mutants as workflow commands, which GitHub Actions shows beside the code.
import { type Change, undetectedIn } from '../change.ts';
import type { Report } from '../report.ts';
import { repositoryPrefix } from '../repository.ts';
import { findingOf } from './finding.ts';
import { withoutCommands } from './words.ts';

export function githubAnnotations(report: Report): string {
  const prefix = repositoryPrefix(report);
  return undetectedIn(report)
    .map((change) => annotation(change, prefix))
    .join('');
}

function annotation(change: Change, prefix: string): string {
  const { location, status, mutatorName, id } = change.mutant;
  const { start, end } = location;
  const properties = {
    file: prefix + change.file,
    line: start.line,
    endLine: end.line,
    // GitHub takes columns only within one line.
    ...(start.line === end.line && { col: start.column, endColumn: end.column }),
    title: `${status} ${mutatorName} ${id}`,
  };
  const list = Object.entries(properties).map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`);
  return `::warning ${list.join(',')}::${escaped(withoutCommands(findingOf(change)), /%/g)}\n`;
}

function escaped(text: string, special: RegExp): string {
  return text.replace(special, (character) => encodeURIComponent(character));
}
