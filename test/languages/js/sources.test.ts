import { expect, test } from 'vitest';
import { switcherFor } from '../../../src/languages/js/switching/switcher.ts';
import { createProject, mutantsIn } from '../../project.ts';
import { mutate, sourceOf } from './mutate.ts';
import * as projects from './sample-projects.ts';

async function verdicts({ files, packages }, ...args) {
  const { report, stderr } = await createProject(files, { packages }).allele(...args);
  expect(stderr).not.toContain('real edit');
  return mutantsIn(report).map(
    ({ location, replacement, status }) => `${location.start.line}: ${replacement} ${status}`,
  );
}

async function switched(text, file, root = import.meta.dirname) {
  const source = await sourceOf(text, 'defaults', file);
  const { unswitched, approximate } = switcherFor(root)(
    source,
    new Map(source.mutants.map((each, slot) => [each, slot])),
  );
  const edits = (mutants) =>
    mutants.map(({ start, end, replacement }) => `${text.slice(start, end)} -> ${replacement}`);
  return { unswitched: edits(unswitched), approximate: edits(approximate) };
}

test('Vue', async () => {
  expect(await verdicts(projects.vue)).toMatchInlineSnapshot(`
    [
      "5: "" Survived",
      "6: "" Killed",
      "13: () => undefined Killed",
      "13: count.value > limit Killed",
      "13: count.value < limit Killed",
      "13: true Killed",
      "13: false Killed",
      "14: {} Killed",
      "15: count.value-- Killed",
      "16: true Survived",
      "16: false Survived",
      "16: "" Survived",
    ]
  `);
});

test('Svelte', async () => {
  expect(await verdicts(projects.svelte)).toMatchInlineSnapshot(`
    [
      "5: () => undefined Killed",
      "5: runs-- Killed",
      "6: count / 2 Killed",
      "7: count > 0 Killed",
      "7: count < 0 Killed",
      "7: true Killed",
      "7: false Killed",
      "7: ; Killed",
      "1: "" Survived",
      "3: "" Killed",
      "5: count / 2 Killed",
    ]
  `);
});

test('HTML', async () => {
  expect(await verdicts(projects.html)).toMatchInlineSnapshot(`
    [
      "5: {} Killed",
      "5: count >= 9 Survived",
      "5: count <= 9 Killed",
      "5: true Killed",
      "5: false Survived",
      "5: price / 9 NoCoverage",
      "5: price / count Killed",
      "7: "" Killed",
    ]
  `);
});

test('Flow', async () => {
  expect(await verdicts(projects.flow)).toMatchInlineSnapshot(`
    [
      "4: () => undefined Killed",
      "7: {} Killed",
      "9: {} Killed",
      "9: true Survived",
      "9: false Killed",
      "9: (item.price: number) / 2 Killed",
    ]
  `);
});

test.each([
  ['a.js', 'const a = (b: B) => b as C + 1', ['const a = () => undefined', 'const a = (b: B) => b as C - 1']],
  [
    'a.ts',
    '@a("b") export class C { d(@e(!f) g) {} }',
    ['@a("") export class C { d(@e(!f) g) {} }', '@a("b") export class C { d(@e(f) g) {} }'],
  ],
  ['a.vue', '<template><script>a + b</script></template><script src="c">d + e</script>', undefined],
  ['a.svelte', '<svelte:head>\n<script>a + b</script></svelte:head>', undefined],
  [
    'a.svelte',
    '<A b={() => c} />\n<script>$inspect(!d).with(!e); f = !g</script>',
    ['<A b={() => c} />\n<script>$inspect(!d).with(!e); f = g</script>'],
  ],
  ['a.html', '<script>{% if a %} b + c {% endif %}</script>', undefined],
])('the mutants of %s: %s', async (file, text, expected) => {
  const source = await sourceOf(text, 'defaults', file);
  expect(source && (await mutate(text, 'defaults', file))).toEqual(expected);
});

test.each([
  ['a.svelte', '<script>$: a = b + c</script>', []],
  ['a.svelte', '<script>$: a = b?.c; $: { d = e }</script>', ['{ d = e } -> {}']],
  ['a.svelte', '<script>$: if (a) b = a</script>', []],
  ['a.svelte', '<script>$: if (a) b = c</script>', ['a -> true', 'a -> false']],
  ['a.svelte', '<script>const a = [$b]</script>', ['[$b] -> []']],
  ['a.svelte.js', 'a = $state(); class B { constructor() { this.c = $state() } }', ['{ this.c = $state() } -> {}']],
  ['a.vue', '<script setup>const a = [await b]</script>', ['[await b] -> []']],
  ['a.ts', 'import { A } from "@angular/core"; const b = "c", d = b, e = "f"; @A(d) class G {}', ['"c" -> ""']],
])('what would change the compiler’s inferences is a real edit in %s: %s', async (file, text, expected) => {
  expect((await switched(text, file)).unswitched).toEqual(expected);
});

test('a mutant is killed by the loss of an import that only it used', async () => {
  const files = {
    'src/plugin.ts': 'globalThis.registered = 1; export const name = 1;',
    'src/a.ts': "import { name } from './plugin.js';\nexport const reached = [name];",
    'src/b.ts': "import { name } from './plugin.js';\nexport function unreached() { return name; }",
    ...Object.fromEntries(
      ['a', 'b'].map((name) => [
        `${name}.test.js`,
        `import { expect, test } from 'vitest'; import './src/${name}.ts'; test('a', () => expect(globalThis.registered).toBe(1));`,
      ]),
    ),
  };
  expect(await verdicts({ files })).toEqual(['2: [] Killed', '2: {} Killed']);
});

test.each([
  ['import { a } from "./acts"; b = [a];', true],
  ['import { a } from "./barrel"; b = [a];', true],
  ['import { a } from "unknown"; b = [a]; let c: typeof a; d.a;', true],
  ['import { a } from "./acts"; b = [a]; function c(a) {}', true],
  ['import { a } from "./acts"; b = [a]; c = a;', false],
  ['import { a } from "./acts"; import "./barrel"; b = [a];', false],
  ['import { a } from "./defines"; b = [a];', false],
  ['import { a } from "node:fs"; b = [a];', false],
])('only an import with a side effect needs a real edit: %s', async (text, expected) => {
  const { root } = createProject({
    'acts.ts': 'export const a = register();',
    'barrel/index.ts': 'export * from "../acts";',
    'defines.ts': 'import { T } from "./acts"; export const a: T = new Map(), b = /* @__PURE__ */ c(), d = () => e();',
  });
  expect((await switched(text, 'a.ts', root)).approximate).toEqual(expected ? ['[a] -> []'] : []);
});
