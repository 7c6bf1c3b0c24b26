import * as fc from 'fast-check';
import { test } from 'vitest';
import vm from 'node:vm';
import { code, pick, SEED } from '../../grammar.ts';
import { expectExactSwitching } from './behaviour.ts';

const variable = pick('a b c o n');
const space = fc.constantFrom(' ', ' ', '', '\n', ' /* c */ ', ' // c\n');
const end = fc.constantFrom(';', ';\n', '\n');
const atom = fc.oneof(variable, pick('0 1 2 true false null "" "x" `` [] /^a+/ o.p o.list o.none undefined'));
const infix = pick('+ - * % ** < <= > >= === != && || ?? & >> in');

const grammar = fc.letrec((tie) => {
  const [expression, statement, block] = [tie('expression'), tie('statement'), tie('block')];
  const operand = fc.oneof(atom, tie('tight'), code`(${expression})`);
  return {
    tight: fc.oneof(
      { maxDepth: 3 },
      code`log(${expression})`,
      code`[${expression}, ${atom}]`,
      code`${operand}${pick('?.p ?.p.q ?.[0] ?.p?.q ?.m() .m?.() ?.() .trim() ?.slice(1).length ?.trim().length ?.p.q.r .some(log)')}`,
      code`${variable}${pick('?.p.q ?.trim().length ?.m().p ?.list.slice(1).length')}`,
      code`(o${pick('?.m .m ?.none')})()`,
      code`\`t\${${expression}}\``,
      code`log\`t\${${expression}}\``,
      code`(() => ${expression})()`,
      code`[...(function* () { log(yield ${expression}) })()]`,
    ),
    expression: fc.oneof(
      { maxDepth: 3 },
      atom,
      tie('tight'),
      code`${operand}${space}${infix}${space}${operand}`,
      code`${operand} ${infix} ${operand} ${infix} ${operand}`,
      code`${atom} ${pick('&& || < >=')} ${atom}`,
      code`${pick('! - + ~ !! -+ !-')}${operand}`,
      code`${pick('typeof delete void')} ${operand}`,
      code`${operand} ? ${expression} : ${expression}`,
      code`${variable} ${pick('= += ||= ??= *=')} ${expression}`,
      code`${variable}${pick('++ --')}`,
      code`${pick('(x) ()')} => ${operand}`,
      code`({ ${pick('k [a] "k" __proto__')}: ${expression}, a })`,
      code`new (class { ${pick('f [b] static\tf')} = ${expression} })`,
    ),
    block: code`{ ${tie('statements')} }`,
    statements: fc.array(statement, { minLength: 1, maxLength: 3 }).map((list) => list.join(' ')),
    statement: fc.oneof(
      { maxDepth: 3 },
      code`log(${expression})${end}`,
      code`${expression}${end}`,
      code`${pick('var let')} ${pick('v w')} = ${expression}${end}`,
      code`log(${pick('v w g')})${end}`,
      code`if (${expression}) ${statement}`,
      code`if (${expression}) ${block} else ${statement}`,
      code`outer: for (const x of [1, 2]) { if (${expression}) continue outer; ${statement} }`,
      code`for (let i = 0; fuel(); i++) { if (i > 1) break; ${statement} }`,
      code`switch (${atom}) { case 1: ${statement} case ${atom}: ${statement} break; default: ${statement} }`,
      code`try ${block} catch (e) { log(e) } finally ${block}`,
      code`function g(p = ${expression}) { ${statement} return p }`,
      code`log((function () { ${fc.constantFrom('"use strict";', '')} ${statement} return ${operand} })())${end}`,
    ),
  };
});

const START = 'var a = 1, b = 2, c = "s ", n = null, o = { p: { q: 1 }, list: [2], m() { return this === o } };\n';

function parses(text) {
  try {
    return !!vm.compileFunction(text);
  } catch {
    return false;
  }
}

// Each part catches its own errors, so that an early one does not hide the rest of the program.
const part = code`try {\n${fc.oneof(grammar.statements, code`log(${grammar.expression})`)}\n} catch (e) { log(e) }\n`;
const programs = fc
  .array(part.filter(parses), { minLength: 1, maxLength: 4 })
  .map((parts) => `${START}${parts.join('')}log([a, b, c, n, o])`)
  .filter(parses);

test.each(['all', 'js/string,js/array'])(
  'with %s, every mutant parses, and acts switched on as it does pasted',
  (operators) =>
    fc.assert(
      fc.asyncProperty(programs, async (text) => void (await expectExactSwitching(text, 'a.cjs', operators))),
      { seed: SEED, numRuns: Number(process.env.RUNS ?? 100) },
    ),
  600_000,
);
