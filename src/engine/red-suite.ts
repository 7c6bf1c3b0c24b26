// Says why the tests fail with no mutant.
import { RedSuiteError, type TestFailure } from '../errors.ts';
import { type FreshRun, tailOf } from './fresh-process.ts';

/** Where no worker could name the failing tests, the end of the runner's own output does. */
export function redSuite(named: readonly TestFailure[], run: FreshRun): RedSuiteError {
  if (named.length > 0) return new RedSuiteError(named.map(({ file, name, message }) => ({ file, name, message })));
  const name = run.outcome === 'hung' ? 'The test command does not end' : 'The test command fails';
  return new RedSuiteError([{ name, message: tailOf(run) }]);
}
