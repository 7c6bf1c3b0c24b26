// Makes a large report of Allele's that is shaped like real ones, and is the same each time.
import { commandsFor } from '../../src/cards/card.ts';
import { digest } from '../../src/digest.ts';
import type { Report, ReportedMutant } from '../../src/reports/report.ts';
import { version } from '../../src/version.ts';

export const LONG_FILE = 'long.ts';
const LONG_FILE_FUNCTIONS = 1000;
const MUTANTS_PER_FILE = 40;
const TESTS_PER_FILE = 8;

/** Ten lines. */
const functionOf = (name: string): string => `/** Adds up what the items of an order cost. */
export function ${name}(items: Item[], limit: number): number {
  let total = 0;
  for (const item of items) {
    if (item.price >= limit && !item.isFree) total += item.price;
  }
  log('summed', { total, count: items.length });
  return total * RATE;
}
`;

const CHANGES = [
  [5, 'item.price >= limit && !item.isFree', 'true', 'ConditionalExpression'],
  [5, 'item.price >= limit', 'item.price > limit', 'EqualityOperator'],
  [5, 'total += item.price', 'total -= item.price', 'AssignmentOperator'],
  [7, "'summed'", "''", 'StringLiteral'],
  [8, 'total * RATE', 'total / RATE', 'ArithmeticOperator'],
] as const;

/** One file has 10,000 lines and 5,000 mutants. The others share the rest. */
export function largeReport(size: number): Report {
  const report: Required<Pick<Report, 'files' | 'testFiles'>> = { files: {}, testFiles: {} };
  const others = size / MUTANTS_PER_FILE - 1;
  const functions = size / CHANGES.length - LONG_FILE_FUNCTIONS;
  for (let at = 0; at <= others; at++) {
    const file = at === others ? LONG_FILE : `packages/p${at % 12}/src/m${(at % 97) % 23}/file${at}.ts`;
    const count = at === others ? LONG_FILE_FUNCTIONS : Math.floor((functions + at) / others);
    const tests = Array.from({ length: TESTS_PER_FILE }, (_, n) => ({
      id: `${at * TESTS_PER_FILE + n}`,
      name: `sums order ${n}`,
    }));
    const names = Array.from({ length: count }, (_, n) => `sum${at}x${n}`);
    const ids = tests.map(({ id }) => id);
    const mutants = names.flatMap((name, n) => mutantsOf(name, 10 * n, ids.slice(n % TESTS_PER_FILE), (at % 12) / 30));
    report.files[file] = { language: 'typescript', source: names.map(functionOf).join('\n'), mutants };
    report.testFiles[file.replace('.ts', '.test.ts')] = { tests };
  }
  return { schemaVersion: '2', framework: { name: 'Allele', version }, thresholds: { high: 80, low: 60 }, ...report };
}

/** The same mutants as StrykerJS would report them. */
export function asStrykers(report: Report): Report {
  let count = 0;
  const plain = ({ card: _card, definitionHash: _hash, ...mutant }: ReportedMutant) => ({
    ...mutant,
    id: `${count++}`,
  });
  const files = Object.entries(report.files).map(([file, result]) => [
    file,
    { ...result, mutants: result.mutants.map(plain) },
  ]);
  return { ...report, framework: { name: 'StrykerJS' }, files: Object.fromEntries(files) };
}

function mutantsOf(
  definition: string,
  linesAbove: number,
  coveredBy: string[],
  undetectedShare: number,
): ReportedMutant[] {
  const lines = functionOf(definition).split('\n');
  return CHANGES.map(([line, code, replacement, mutatorName]): ReportedMutant => {
    const id = `m${digest(definition + code, 9)}`;
    const start = { line: linesAbove + line, column: lines[line - 1]!.indexOf(code) + 1 };
    const location = { start, end: { ...start, column: start.column + code.length } };
    const mutant = { id, mutatorName, location, replacement, coveredBy, definitionHash: digest(definition) };
    if (Number.parseInt(id.slice(-2), 16) / 256 > undetectedShare + 0.05)
      return { ...mutant, status: 'Killed', killedBy: [coveredBy[0]!], statusReason: 'expected 12 to be 30' };
    const words = {
      headline: `no test of ${definition}() notices ${replacement}`,
      changed: replacement,
      help: 'assert the total',
    };
    const facts = {
      values: [{ code, seen: ['true', 'false'] }],
      definition,
      weight: 50,
      commands: commandsFor(id, { operators: [] }),
    };
    return { ...mutant, status: 'Survived', card: { cause: 'unchecked', ...words, ...facts } };
  });
}
