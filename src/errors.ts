// The ways in which a run ends early through no fault of Allele's.

/** A mistake that the user can mend. The message says what is wrong, where, and what to do. */
export class UserError extends Error {
  override name = 'UserError';
}

/** One of Allele's files cannot be written. What it held before is whole. */
export class WriteError extends UserError {
  override name = 'WriteError';
}

/** Whether the system has refused a file or a folder, for want of room or rights. */
export function isOutOfReach(error: unknown): error is Error {
  return /^(ENOSPC|EDQUOT|EFBIG|EROFS|EACCES)$/.test((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}

export interface TestFailure {
  /** The test file, relative to the project, where it is known. */
  file?: string;
  name: string;
  message: string;
}

/** The tests fail with no mutant, so no mutant can be judged. */
export class RedSuiteError extends Error {
  override name = 'RedSuiteError';
  readonly failures: readonly TestFailure[];

  constructor(failures: readonly TestFailure[]) {
    super('The tests fail with no mutant. Make them pass, then run Allele again.');
    this.failures = failures;
  }
}
