// Tells the user why a command could not finish.
import { inspect } from 'node:util';
import { RedSuiteError, UserError, type TestFailure } from '../errors.ts';
import { counted, printable, printableLines } from '../reports/write/words.ts';
import { version } from '../version.ts';
import { ExitStatus } from './exit-status.ts';
import { styleOf } from './terminal.ts';

const MOST_EXPLAINED = 10;
const MOST_MESSAGE_LINES = 8;

/** Prints the error, and gives the exit status for it. Only Allele's own faults show a stack. */
export function explainFailure(error: unknown): number {
  const { colors } = styleOf(process.stderr);
  const print = (text: string): boolean => process.stderr.write(`${colors.red('error:')} ${printableLines(text)}\n`);
  if (error instanceof UserError) {
    print(error.message);
    return ExitStatus.badInput;
  }
  if (error instanceof RedSuiteError) {
    print([error.message, '', ...error.failures.flatMap(describeFailure)].join('\n').trimEnd());
    return ExitStatus.redSuite;
  }
  print(`This is a bug in Allele ${version}, on Node ${process.versions.node}. Please report it.\n${inspect(error)}`);
  return ExitStatus.ownFault;
}

/** Every failing test is named. Only the first few are explained, as the rest tend to say the same. */
function describeFailure({ file, name, message }: TestFailure, index: number): string[] {
  const title = `  FAIL ${printable([...new Set([file, name])].filter(Boolean).join(' > '))}`;
  if (index >= MOST_EXPLAINED) return [title];
  const lines = message.trim().split(/\r?\n/);
  const rest = lines.splice(MOST_MESSAGE_LINES);
  if (rest.length > 0) lines.push(`(${counted(rest.length, 'more line')})`);
  return [title, ...lines.map((line) => `       ${line}`.trimEnd())];
}
