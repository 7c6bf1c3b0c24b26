// Tells the user why a command could not finish.
import { isOutOfReach, RedSuiteError, UserError } from '../errors.ts';
import { failureText } from '../reports/write/failure.ts';
import { ExitStatus } from './exit-status.ts';
import { styleOf } from './terminal.ts';

/** Prints the error, and gives the exit status for it. */
export function explainFailure(error: unknown): number {
  process.stderr.write(`${styleOf(process.stderr).colors.red('error:')} ${failureText(error)}\n`);
  if (error instanceof UserError || isOutOfReach(error)) return ExitStatus.badInput;
  return error instanceof RedSuiteError ? ExitStatus.redSuite : ExitStatus.ownFault;
}
