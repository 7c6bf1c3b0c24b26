import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { followEdits } from '../../src/assist/lsp/follow.ts';

/** A span is written between « and ». */
const spanIn = (text) => (text.includes('«') ? [text.indexOf('«'), text.indexOf('»') - 1] : undefined);
const bare = (text) => text.replace(/[«»]/g, '');

test.each([
  ['a line above', 'if («a > 1») f();', 'g();\nif («a > 1») f();'],
  ['a line above that starts alike', 'if («a > 1») f();\n', 'if (a > 2) f();\nif («a > 1») f();\n'],
  ['an edit on its line', 'if («a > 1») f();', 'while («a > 1» && b) g();'],
  ['reformatting', 'f(«a+b», c)', 'f(\r\n\t«a +\r\n\tb»,\r\n\tc,\r\n)'],
  ['edits on both sides', 'x\n(«>=» n 1)\ny', '1\n2\n(«>=» n 1)\nz'],
  ['an edit inside', 'f(«a > 1»)', 'f(a > 2)'],
  ['an insertion inside', 'f(«a > 1»)', 'f(a > b + 1)'],
  ['a longer operator', '(«>» n 1)', '(>= n 1)'],
  ['a longer name', 'f(«a > b»)', 'f(a > bc)'],
  ['its line removed', 'a;\n«b»;\nc;', 'a;\nc;'],
  ['an emptied file', '«b»;', ''],
])('a span, after %s', (_, before, after) => {
  expect(followEdits(bare(before), bare(after))(spanIn(before))).toEqual(spanIn(after));
});

test('a span that is found holds the same code, and added lines never lose it', () => {
  const lines = fc.array(fc.array(fc.constantFrom('a', 'b', ' ', '(', ')', '+', '😀')).map((each) => each.join('')));
  const around = fc.tuple(lines, lines);
  fc.assert(
    fc.property(around, around, ([above, below], [newAbove, newBelow]) => {
      const before = [...above, 'x = «y + 1»;', ...below].join('\n');
      const after = [...newAbove, 'x = y + 1;', ...newBelow].join('\r\n');
      const span = followEdits(bare(before), after)(spanIn(before));
      if (span) expect(after.slice(...span)).toBe('y + 1');
      const grown = [...newAbove, ...above, 'x = «y + 1»;', ...newBelow, ...below].join('\n');
      expect(followEdits(bare(before), bare(grown))(spanIn(before))).toEqual(spanIn(grown));
    }),
    { seed: 8, numRuns: 200 },
  );
});
