// Writes the undetected mutants as SARIF 2.1.0, for code scanning.
import type { Log, ReportingDescriptor, Result } from 'sarif';
import { type Change, undetectedIn } from '../change.ts';
import type { Report } from '../report.ts';
import { repositoryPrefix } from '../repository.ts';
import { findingOf } from './finding.ts';
import { jsonLine } from './json.ts';

/** GitHub refuses a run that has more. */
const MOST_RESULTS = 25_000;

export function sarif(report: Report): string {
  const changes = undetectedIn(report).slice(0, MOST_RESULTS);
  const operators = [...new Set(changes.map(({ mutant }) => mutant.mutatorName))].toSorted();
  const prefix = repositoryPrefix(report);
  const { name = 'Allele', version } = report.framework ?? {};
  return jsonLine({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name, version, rules: operators.map(rule) } },
        columnKind: 'utf16CodeUnits',
        results: changes.map((change) => result(change, prefix)),
      },
    ],
  } satisfies Log);
}

function rule(operator: string): ReportingDescriptor {
  return {
    id: operator,
    shortDescription: { text: `Undetected ${operator} mutant` },
    fullDescription: { text: `The tests do not notice a change that the ${operator} operator makes to this code.` },
    help: { text: 'Write a test that passes with the code as it is, and fails with the change.' },
    defaultConfiguration: { level: 'warning' },
  };
}

function result(change: Change, prefix: string): Result {
  const { id, mutatorName, location } = change.mutant;
  const { start, end } = location;
  const uri = (prefix + change.file).split('/').map(encodeURIComponent).join('/');
  return {
    ruleId: mutatorName,
    level: 'warning',
    message: { text: literal(findingOf(change)) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
          region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
        },
      },
    ],
    // GitHub reads only this key. The hash of a line, which it would otherwise use, changes with every reformatting.
    partialFingerprints: { primaryLocationLineHash: id },
  };
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');
}
