// Recognises values that may have come from environment variables, which no report or test may hold.

/** A shorter value turns up inside other texts by chance, so only an equal text counts as that value. */
const TELLING = /^.{5}|^\d{4}/s;
/** A runtime cuts long texts short, so the start of a long value stands for all of it. */
const START = 100;

export type SecretTest = (value: string | number) => boolean;

export function secretTest(environment: readonly string[]): SecretTest {
  const exact = new Set(environment);
  const starts = environment.filter((value) => TELLING.test(value)).map((value) => value.slice(0, START));
  const all = environment.join('\0');
  return (value) => {
    const text = String(value);
    if (exact.has(text) && text.length > (typeof value === 'number' ? 2 : 1)) return true;
    // A piece, such as the password in an address, is as secret as the whole.
    return (text.length > 5 && all.includes(text)) || starts.some((start) => text.includes(start));
  };
}
