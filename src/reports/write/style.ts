// How text is to look where it is going.
import type picocolors from 'picocolors';

export interface Style {
  /** Whether a person is watching, so that frames and rules are welcome. Otherwise output is plain lines. */
  interactive: boolean;
  columns: number;
  colors: ReturnType<typeof picocolors.createColors>;
}
