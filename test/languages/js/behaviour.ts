// Runs a script as written, as edited and as switched, and checks that switching changes nothing that shows.
import vm from 'node:vm';
import { transformSync } from 'rolldown/utils';
import { expect } from 'vitest';
import { switcherFor } from '../../../src/languages/js/switching/switcher.ts';
import { mutatedText } from '../../../src/mutants/mutant.ts';
import { sourceOf } from './mutate.ts';

const FUEL = 60;

function show(value, depth = 0) {
  if (typeof value === 'function') return `function ${value.name}/${value.length}`;
  if (value instanceof Error) return value.name;
  if (typeof value === 'string') return JSON.stringify(value.replaceAll(/.*(?:=>|function|class)[^]*/g, 'code'));
  if (value instanceof RegExp || typeof value !== 'object' || value === null) return String(value);
  if (depth > 2) return '…';
  return `{${Object.entries(value).map(([key, item]) => `${key}:${show(item, depth + 1)}`)}}`;
}

/** Scripts call `log(value)`, which returns the value, and `fuel()` in any loop that a mutant could keep going. */
export function observe(text, on = -1) {
  const seen = { log: [], hits: new Map(), sames: new Map(), turns: 0 };
  const count = (counts, slot) => counts.set(slot, (counts.get(slot) ?? 0) + 1);
  const log = (value) => (seen.log.push(show(value)), value);
  let left = FUEL;
  const switchboard = {
    hit: (slot) => (count(seen.hits, slot), slot === on),
    same: (slot) => count(seen.sames, slot),
    called: (slot) => count(seen.hits, slot),
    turn: () => seen.turns++,
    spin() {},
  };
  const program = vm.compileFunction(text, ['log', 'fuel', 'globalThis']);
  // A function's source text is the one thing that switching cannot keep.
  const { toString } = Function.prototype;
  Function.prototype.toString = () => 'function';
  try {
    program(log, () => left-- > 0, { __allele__: switchboard });
  } catch (error) {
    seen.log.push(`threw ${show(error)}`);
  } finally {
    Function.prototype.toString = toString;
  }
  return seen;
}

export async function switchAll(text, file = 'a.cjs', operators = 'all') {
  const source = await sourceOf(text, operators, file);
  return {
    source,
    ...switcherFor(import.meta.dirname)(source, new Map(source.mutants.map((mutant, slot) => [mutant, slot]))),
  };
}

export async function expectExactSwitching(text, file = 'a.cjs', operators = 'all') {
  const compile = file.endsWith('.ts') ? (code) => transformSync(file, code).code : (code) => code;
  const { source, unswitched, quiet, text: switchedText } = await switchAll(text, file, operators);
  const switched = compile(switchedText);
  const original = observe(compile(text)).log;
  const baseline = observe(switched);
  expect(baseline.log, switchedText).toEqual(original);

  for (const [slot, mutant] of source.mutants.entries()) {
    const editedText = mutatedText(text, mutant);
    const edited = observe(compile(editedText)).log;
    if (unswitched.includes(mutant)) continue;
    expect(observe(switched, slot).log, `switched on:\n${editedText}`).toEqual(edited);

    const [hits = 0, sames = 0] = [baseline.hits.get(slot), baseline.sames.get(slot)];
    expect(sames).toBeLessThanOrEqual(hits);
    if (hits === 0 || (hits === sames && quiet.includes(mutant))) {
      // What a function that is never called says of its parameters is left to a unit's last check.
      const known = (log) => (hits === 0 ? log : log.map((line) => line.replaceAll(/(function \S*)\/\d+/g, '$1')));
      expect(known(edited), `said not to differ:\n${editedText}`).toEqual(known(original));
    }
  }
  return unswitched;
}
