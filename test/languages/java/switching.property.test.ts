import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { code, pick, SEED } from '../../grammar.ts';
import { needProgram } from '../../system.ts';
import { expectExactSwitching } from './behaviour.ts';

const grammar = fc.letrec((tie) => {
  const [whole, number, truth, statement] = [tie('whole'), tie('number'), tie('truth'), tie('statement')];
  const shallow = { maxDepth: 2 };
  return {
    whole: fc.oneof(
      shallow,
      pick('a b c small boxed cells[1] 0 1 7 a++ --b'),
      code`t.log(${whole})`,
      code`${whole} ${pick('+ - * / %')} ${whole}`,
      code`(${whole} ${pick('& ^ << >>')} ${whole})`,
      code`${pick('- ~')}(${whole})`,
      code`(${truth} ? ${whole} : ${whole})`,
      code`(${pick('a b')} ${pick('= += *=')} ${whole})`,
      code`(switch (a) { case 1 -> ${whole}; default -> { yield ${whole}; } })`,
    ),
    number: fc.oneof(
      shallow,
      whole,
      pick('big real rough 0.5 nan'),
      code`${number} ${pick('+ - * /')} ${number}`,
      code`Math.${pick('min max')}(${number}, ${number})`,
    ),
    truth: fc.oneof(
      shallow,
      pick('yes true s.isEmpty() none==null'),
      code`${number} ${pick('< <= > >= == !=')} ${number}`,
      code`(${truth} ${pick('&& || ^')} ${truth})`,
      code`!(${truth})`,
      code`t.log(${truth})`,
    ),
    statement: fc.oneof(
      shallow,
      code`t.note(${fc.oneof(number, truth)});`,
      code`${pick('a small c real cells[a&1]')} ${pick('+= -= /=')} ${number};`,
      code`s = s + (${number});`,
      code`if (${truth}) { ${statement} } else ${statement}`,
      code`if (${truth}) return t;`,
      code`for (i = 0; i < 3; i++) { t.burn(); if (${truth}) ${pick('break continue')}; ${statement} }`,
      code`try { ${statement} } finally { t.note(${whole}); }`,
    ),
  };
});

const START = `var t = new Trace(); int a = 1, b = 2, i; char c = 'c'; byte small = 100; Integer boxed = 3, none = null;
  int[] cells = new int[2]; long big = Long.MAX_VALUE; double real = Math.E, nan = Double.NaN; float rough = Float.MAX_VALUE;
  boolean yes = Boolean.TRUE; String s = "s";`;

// Each part catches its own errors, so that an early one does not hide the rest of the program.
const part = code`try { ${grammar.statement} } catch (ArithmeticException e) { t.note(e.getClass()); }\n`;
const programs = fc
  .array(part, { minLength: 2, maxLength: 3 })
  .map(
    (parts) =>
      `static Object run() { ${START}\n${parts.join('')} return show(t, a, b, c, small, real, s, cells[0], cells[1]); }`,
  );

test('in generated programs, every mutant acts switched on as it does pasted', async (context) => {
  needProgram(context, 'javac');
  const classes = await fc.sample(programs, { seed: SEED, numRuns: Number(process.env.RUNS ?? 8) });
  const { compared } = await expectExactSwitching(
    Object.fromEntries(classes.map((members, at) => [`P${at}`, members])),
  );
  expect(compared).toBeGreaterThan(300);
});
