// Makes numbers and other people's text fit to print.

// Bidirectional overrides are included because they can reorder what a reader sees.
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

/** Spells out control characters, so that source code or a test's name can never steer the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\t', '  ').replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code}`;
  });
}

/** As `printable`, but line breaks are kept, and the lines are fit for a log. */
export function printableLines(text: string): string {
  return withoutCommands(text.split(/\r?\n/).map(printable).join('\n'));
}

/** GitHub Actions obeys a line that starts with `::` or holds `##[`, and Azure Pipelines one that holds `##vso[`. */
export function withoutCommands(lines: string): string {
  return lines.replace(/^([\p{Zs}\p{Cf}]*):(?=\p{Cf}*:)/gmu, '$1\\x3a').replace(/(##(?:vso)?)\[/g, '$1\\x5b');
}

export function oneLine(text: string, width: number): string {
  return clipEnd(printable(text.trim().replace(/\s*\n\s*/g, ' ')), width);
}

export function clipEnd(text: string, width: number): string {
  return text.length <= width ? text : `${text.slice(0, Math.max(width - 1, 0))}…`;
}

export function clipStart(text: string, width: number): string {
  return text.length <= width ? text : `…${text.slice(text.length - Math.max(width - 1, 0))}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Rounds down, so that only a perfect score reads 100% and none seems to meet a threshold that it misses. */
export function percent(score: number): string {
  return `${(Math.floor(score * 10 + 1e-9) / 10).toFixed(1)}%`;
}

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 10) return `${(milliseconds / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
