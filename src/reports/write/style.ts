// How text is to look where it is going.
import picocolors from 'picocolors';

export interface Style {
  /** Whether a person is watching, so that frames and rules are welcome. Otherwise output is plain lines. */
  interactive: boolean;
  columns: number;
  colors: ReturnType<typeof picocolors.createColors>;
}

/** For a file. */
export const PLAIN: Style = { interactive: false, columns: 80, colors: picocolors.createColors(false) };
