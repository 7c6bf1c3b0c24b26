// Colours source code a few lines at a time, so that a long file costs no more to open than a short one.
import { type StreamParser, StringStream } from '@codemirror/language';
import { cpp, csharp, java, kotlin, scala } from '@codemirror/legacy-modes/mode/clike';
import { clojure } from '@codemirror/legacy-modes/mode/clojure';
import { go } from '@codemirror/legacy-modes/mode/go';
import { typescript } from '@codemirror/legacy-modes/mode/javascript';
import { python } from '@codemirror/legacy-modes/mode/python';
import { ruby } from '@codemirror/legacy-modes/mode/ruby';
import { rust } from '@codemirror/legacy-modes/mode/rust';

/** A stretch of one line, and its CSS class. */
export interface Token {
  start: number;
  end: number;
  style: string;
}

const MODES: [RegExp, StreamParser<unknown>][] = [
  [/\.java$/i, java],
  [/\.kts?$/i, kotlin],
  [/\.cs$/i, csharp],
  [/\.(?:scala|sc)$/i, scala],
  [/\.(?:[ch](?:c|h|pp|xx)?|sol)$/i, cpp],
  [/\.(?:clj[cs]?|bb)$/i, clojure],
  [/\.go$/i, go],
  [/\.py$/i, python],
  [/\.rb$/i, ruby],
  [/\.rs$/i, rust],
];

const CHUNK_LINES = 50;
/** A jump into a file starts reading this many chunks earlier. Only inside a longer comment or string is that wrong. */
const RUN_UP = 3;
const LONGEST_LINE = 2000;
/** A mode may change its state a few times before it takes a character. */
const MOST_IDLE_STEPS = 10;

/** Gives the tokens of a line, counted from 1. A language that has no mode is read as TypeScript, which is near most. */
export function highlighter(file: string, lines: readonly string[]): (line: number) => Token[] {
  const mode = MODES.find(([pattern]) => pattern.test(file))?.[1] ?? typescript;
  const chunks = new Map<number, { tokens: Token[][]; state: unknown }>();
  function chunkAt(number: number, runUp: number): { tokens: Token[][]; state: unknown } {
    if (!chunks.has(number)) {
      const goesOn = number > 0 && (runUp > 0 || chunks.has(number - 1));
      const state = goesOn ? chunkAt(number - 1, runUp - 1).state : mode.startState!(2);
      const own = lines.slice(number * CHUNK_LINES, (number + 1) * CHUNK_LINES);
      chunks.set(number, { tokens: own.map((line) => tokensOf(line.replace(/\r$/, ''), mode, state)), state });
    }
    return chunks.get(number)!;
  }
  return (line) => chunkAt(Math.floor((line - 1) / CHUNK_LINES), RUN_UP).tokens[(line - 1) % CHUNK_LINES] ?? [];
}

function tokensOf(line: string, mode: StreamParser<unknown>, state: unknown): Token[] {
  const tokens: Token[] = [];
  if (line === '') mode.blankLine?.(state, 2);
  if (line.length > LONGEST_LINE) return tokens;
  const stream = new StringStream(line, 2, 2);
  for (let idle = 0; !stream.eol() && idle < MOST_IDLE_STEPS; stream.start = stream.pos) {
    const style = mode.token(stream, state);
    idle = stream.pos > stream.start ? 0 : idle + 1;
    if (style && idle === 0)
      tokens.push({ start: stream.start, end: stream.pos, style: `t-${style.replace(/\W.*/, '')}` });
  }
  return tokens;
}
