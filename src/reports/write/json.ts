// Writes a value as JSON, on one line.

/** A CI runner obeys `##[command]` anywhere in a line of its log. The escape changes no value. */
export function jsonLine(value: object): string {
  return `${JSON.stringify(value).replaceAll('##[', '##\\u005b')}\n`;
}
