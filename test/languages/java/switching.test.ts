import { expect, test } from 'vitest';
import { switchSources } from '../../../src/engine/switched.ts';
import { findMutants, loadSwitcher } from '../../../src/languages/index.ts';
import { createProject } from '../../project.ts';
import { needProgram } from '../../system.ts';
import { expectExactSwitching } from './behaviour.ts';
import { HAZARDS } from './hazards.ts';

test('each switch is its real edit', async (context) => {
  needProgram(context, 'javac');
  const { compared, refusals, unswitched } = await expectExactSwitching(HAZARDS);
  expect(compared).toBeGreaterThan(300);
  expect(refusals).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^unviable: exception .*IOException is never thrown/),
      expect.stringMatching(/^unviable: duplicate case label/),
    ]),
  );
  expect(unswitched).toEqual(new Set(['Constants']));
});

test('a method that would pass 64 KB keeps as many switches as fit, and the others keep theirs', async (context) => {
  needProgram(context, 'javac');
  // Each of these is four bytes.
  const filler = 'a[i] = b;'.repeat(16_300);
  const text = `class Big { static int small(int a) { return a; } static int big(int[] a, int i, int b) { ${filler} ${'b = b + i;'.repeat(20)} return b; } }`;
  const { root } = createProject({ 'Big.java': text }, { packages: {} });
  const { sources } = await findMutants([{ file: 'Big.java', text }], { operators: ['pit'], root });
  const { slots } = await switchSources(sources, await loadSwitcher(sources, root));
  const [small, ...big] = sources[0].mutants;
  expect(slots.has(small)).toBe(true);
  expect(big.filter((mutant) => slots.has(mutant)).length).toBeGreaterThan(0);
  expect(big.filter((mutant) => !slots.has(mutant)).length).toBeGreaterThan(0);
  expect(big.filter(({ setAside }) => setAside)).toEqual([]);
});
