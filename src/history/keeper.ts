// Saves what only spares a later run some work.
import { isOutOfReach, WriteError } from '../errors.ts';

/** A run goes on where it cannot save, and says so once. It tries again each time, as a disk may have room by then. */
export function keeper(notify: (text: string) => void): (saving: () => void) => void {
  let hasFailed = false;
  return (saving) => {
    try {
      saving();
    } catch (error) {
      if (!(error instanceof WriteError || isOutOfReach(error))) throw error;
      if (!hasFailed) notify(`${error.message}. The next run will redo what is not saved.`);
      hasFailed = true;
    }
  };
}
