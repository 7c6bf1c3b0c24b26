// Decides how to write to a stream: for a person at a terminal, or for a pipe or a CI log.
import picocolors from 'picocolors';
import type { Style } from '../reports/write/style.ts';

export function styleOf(stream: NodeJS.WriteStream): Style {
  const { CI, TERM, NO_COLOR, FORCE_COLOR } = process.env;
  const interactive = Boolean(stream.isTTY) && !isOn(CI) && TERM !== 'dumb';
  const colored = !NO_COLOR && (FORCE_COLOR === undefined ? interactive : isOn(FORCE_COLOR));
  return { interactive, columns: stream.columns || 80, colors: picocolors.createColors(colored) };
}

function isOn(variable: string | undefined): boolean {
  return Boolean(variable) && variable !== '0' && variable !== 'false';
}
