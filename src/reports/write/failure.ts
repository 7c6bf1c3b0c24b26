// Says why a job could not finish.
import { inspect } from 'node:util';
import { isOutOfReach, RedSuiteError, UserError, type TestFailure } from '../../errors.ts';
import { version } from '../../version.ts';
import { counted, printable, printableLines } from './words.ts';

const OLDEST_NODE = 26;
const MOST_EXPLAINED = 10;
const MOST_MESSAGE_LINES = 8;

/** Only Allele's own faults show a stack. */
export function failureText(error: unknown): string {
  if (error instanceof UserError || isOutOfReach(error)) return printableLines(error.message);
  if (error instanceof RedSuiteError)
    return printableLines([error.message, '', ...error.failures.flatMap(describeFailure)].join('\n').trimEnd());
  const { node } = process.versions;
  const plea =
    parseInt(node) < OLDEST_NODE
      ? `Allele needs Node ${OLDEST_NODE} or later, and this is Node ${node}.`
      : `This is a bug in Allele ${version}, on Node ${node}. Please report it.`;
  return printableLines(`${plea}\n${inspect(error)}`);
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
