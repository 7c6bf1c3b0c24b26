// PIT's way to choose classes and methods.

/** In a pattern, `*` is any text, dots too. One that starts with `~` is a regular expression. */
export function isPicked(name: string, wanted: readonly string[] = [], unwanted: readonly string[] = []): boolean {
  const matches = (pattern: string): boolean => {
    const glob = pattern
      .replaceAll(/[.$+()[\]\\^{}|]/g, '\\$&')
      .replaceAll('**\\.', '(?:.{0,}\\.){0,1}')
      .replaceAll('*', '.*');
    const source = pattern.startsWith('~') ? pattern.slice(1) : glob.replaceAll(/(?<!\()\?/g, '.');
    return new RegExp(`^(?:${source})$`).test(name);
  };
  return (wanted.length === 0 || wanted.some(matches)) && !unwanted.some(matches);
}
