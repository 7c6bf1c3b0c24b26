import * as fc from 'fast-check';
import picocolors from 'picocolors';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Meter } from '../../src/cli/meter.ts';
import { styleOf } from '../../src/cli/terminal.ts';
import { positionsIn } from '../../src/reports/positions.ts';
import { runText } from '../../src/reports/write/text.ts';
import { percent } from '../../src/reports/write/words.ts';
import { reportOf } from './sample-report.ts';

const terminal = { interactive: true, columns: 60, colors: picocolors.createColors(false) };
const pipe = { ...terminal, interactive: false };

function setEnvironment(variables) {
  onTestFinished(() => void vi.unstubAllEnvs());
  const all = { CI: undefined, NO_COLOR: undefined, FORCE_COLOR: undefined, TERM: 'xterm', ...variables };
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value);
}

test('a terminal gets each survivor as a card, then a table and the score', () => {
  const source = 'class A {\r\n\tf(a) {\r\n\t\treturn a >= 1;\r\n\t}\r\n}\r\n';
  const report = reportOf(source, ['a >= 1', 'a > 1', 'Survived'], ['a >= 1', 'true', 'Killed'], ['1', '2', 'Ignored']);
  expect(runText(report, terminal, 50)).toMatchInlineSnapshot(`
    "Survived src/a.ts:3:10 Operator · m0
      no test notices this change
        2 │   f(a) {
        3 │ -   return a >= 1;
          │ +   return a > 1;
        4 │   }
      Cause    reached; the run does not show whether it made a difference
      Write    add a test that passes with the code as it is, and fails with the change
      Suggest  allele suggest m0
      Recheck  allele --mutation m0
      Ignore   allele ignore m0 --reason "why"

    File       Killed  Survived  Ignored  Score
    ───────────────────────────────────────────
    src/a.ts        1         1        1  50.0%

    Score 50.0%, which meets the threshold of 50%: the tests detect 1 of 2 mutants.
    "
  `);
});

test('a long block is abridged, and a long line is cut around the change', () => {
  const block = `{\n${'  step();\n'.repeat(20)}}`;
  const source = `function f() ${block}\n\nconst x = [${'1, '.repeat(50)}a + b, ${'2, '.repeat(50)}];\n`;
  expect(runText(reportOf(source, [block, '{}', 'Survived'], ['a + b', 'a - b', 'Survived']), terminal))
    .toMatchInlineSnapshot(`
      "Survived src/a.ts:1:14 Operator · m0
        no test notices this change
          1 │ - function f() {
          2 │ -   step();
          3 │ -   step();
          4 │ -   step();
            │ -   ⋯ 17 more lines
         22 │ - }
            │ + function f() {}
        Cause    reached; the run does not show whether it made a difference
        Write    add a test that passes with the code as it is, and fails with the change
        Suggest  allele suggest m0
        Recheck  allele --mutation m0
        Ignore   allele ignore m0 --reason "why"

      Survived src/a.ts:24:162 Operator · m1
        no test notices this change
         24 │ - …1, 1, 1, 1, 1, 1, 1, 1, a + b, 2, 2, 2, 2, 2, 2,…
            │ + …1, 1, 1, 1, 1, 1, 1, 1, a - b, 2, 2, 2, 2, 2, 2,…
        Cause    reached; the run does not show whether it made a difference
        Write    add a test that passes with the code as it is, and fails with the change
        Suggest  allele suggest m1
        Recheck  allele --mutation m1
        Ignore   allele ignore m1 --reason "why"

      File       Survived  Score
      ──────────────────────────
      src/a.ts          2   0.0%

      Score 0.0%: the tests detect 0 of 2 mutants.
      "
    `);
});

test.each([terminal, pipe])('control characters in source are spelt out (interactive: $interactive)', (style) => {
  const text = runText(
    reportOf("f('\u001B[2J\u009B\u202E\r');", ["'\u001B[2J\u009B\u202E\r'", "''", 'Survived']),
    style,
  );
  expect(text).toContain(String.raw`'\x1b[2J\x9b\u202e\x0d'`);
  expect(text.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

test('a score is never rounded up', () => {
  expect([99.99, 100, 57.3, 0].map(percent)).toEqual(['99.9%', '100.0%', '57.3%', '0.0%']);
});

test.each([
  [{}, true, true],
  [{ NO_COLOR: '1' }, true, false],
  [{ CI: 'true' }, false, false],
  [{ CI: 'true', FORCE_COLOR: '1' }, false, true],
  [{ TERM: 'dumb' }, false, false],
])('a terminal with %j is interactive: %s, coloured: %s', (variables, interactive, isColorSupported) => {
  setEnvironment(variables);
  expect(styleOf({ isTTY: true })).toMatchObject({ interactive, colors: { isColorSupported } });
});

test('the bar shows the time left', () => {
  setEnvironment({ NO_COLOR: '1' });
  const stderr = { isTTY: true, columns: 60, write: vi.fn() };
  const spy = vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
  vi.useFakeTimers();
  onTestFinished(() => void (vi.useRealTimers(), spy.mockRestore()));

  const meter = new Meter();
  meter.show({ activity: 'Trying', done: 0, total: 30 });
  meter.show({ activity: 'Trying', done: 10, total: 30 });
  vi.advanceTimersByTime(40_000);
  expect(stderr.write).toHaveBeenLastCalledWith('\r\u001B[K━━━━━────────── Trying · 10/30 · 1 min 20 s left');
});

test('a position leads back to its offset', async () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '😀', '\u2028') });
  await fc.assert(
    fc.property(texts, fc.nat(), (text, number) => {
      const offset = number % (text.length + 1);
      const lines = text.slice(0, offset).split('\n');
      const { positionAt, offsetAt } = positionsIn(text);
      expect(positionAt(offset)).toEqual({ line: lines.length, column: lines.at(-1).length + 1 });
      expect(offsetAt(positionAt(offset))).toBe(offset);
    }),
    { seed: 1 },
  );
});
