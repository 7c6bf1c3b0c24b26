import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { needProgram } from '../../system.ts';
import { edits, fixtures, mutants, projectWith } from './reading.ts';

const AMBIGUOUS = 'NoCoverage: «counts[0] = (prefix + suffix).length() + 1;→?»';
const SOME_EDITS = [
  'Killed: /* é😀 + */ int sum = a «+→-» (b + c);',
  'Killed: /* é😀 + */ int sum = a + (b «+→-» c);',
  'Survived: if (sum «>→>=» 100',
  'Survived: && c «>→<=» 0) {',
  'Survived: «ring("a < b", sum * 2);→»',
  'Survived: ring("a < b", sum «*→/» 2);',
  'Killed: return «sum→0»;',
  'Survived: sales«++→--»;',
  'NoCoverage: if («!open→open» || names.get(i).isEmpty()) continue;',
  'NoCoverage: return «value -> value >= limit→null»;',
  'NoCoverage: return value -> value «>=→>» limit;',
  'NoCoverage: paid «+=→-=» 5;',
  'NoCoverage: return «-paid→paid»;',
];

function withExport() {
  const project = projectWith({}, { '.': 'pit' });
  for (const [file, bytes] of Object.entries(unzipSync(fs.readFileSync(path.join(fixtures, 'pit-classes.zip')))))
    project.write(file, bytes);
  async function exported(env = {}) {
    const all = { ALLELE_CACHE: path.join(project.scratch, 'cache'), ...env };
    const { stdout, stderr } = await project.start(['export', '--to', 'schema'], { env: all }).finished;
    return { report: JSON.parse(stdout), stderr };
  }
  return { ...project, exported };
}

test('without the export, an edit is derived where one reading fits, and says so', async () => {
  const loaded = await projectWith({}, { '.': 'pit' }).readOne();
  expect(edits(loaded)).toEqual(expect.arrayContaining([...SOME_EDITS, AMBIGUOUS]));
  const derived = mutants(loaded).filter(({ replacement }) => replacement !== undefined);
  expect(derived).toHaveLength(35);
  for (const { caveat, description } of derived) expect(`${caveat} ${description}`).toMatch(/derived.*derived/);
  // The inner addition comes first in the bytecode.
  expect(derived.slice(0, 2).map(({ nativeId }) => nativeId.at(-1))).toEqual(['7', '6']);
  expect(loaded.report.testFiles['shop.TillTest'].tests).toEqual([
    { id: derived[0].killedBy[0], name: 'shop.TillTest.addsUp(shop.TillTest)' },
  ]);
});

test.each([
  ['return a & b & c;', 'MathMutator', 'Replaced bitwise AND with OR', ['«a & b→(a | b)»', '«a & b & c→(a & b) | c»']],
  ['return a+-b;', 'MathMutator', 'Replaced long addition with subtraction', ['«+→- »']],
  ['f("n" + a, a + 1);', 'MathMutator', 'Replaced integer addition with subtraction', ['«+→-» 1']],
  ['if (a) f(); else g();', 'VoidMethodCallMutator', 'removed call to A::g', ['«g();→{}»']],
  ['if (!(a instanceof B)) f();', 'NegateConditionalsMutator', '', ['(«!(a instanceof B)→a instanceof B»)']],
  ['if (a || b) f();', 'RemoveConditionalMutator_EQUAL_ELSE', '', ['«a→true»', '«b→false»']],
  ['if (a < 1 && b < 2) f();', 'ConditionalsBoundaryMutator', '', ['→?»']],
  ['return a;', 'SomeoneElsesMutator', '', ['→?»']],
])('%s with %s', async (code, mutator, description, expected) => {
  const mutation = (
    _,
    index,
  ) => `<mutation status='SURVIVED'><sourceFile>A.java</sourceFile><mutatedClass>A</mutatedClass>
    <lineNumber>2</lineNumber><mutator>pit.${mutator}</mutator><index>${index}</index><description>${description}</description></mutation>`;
  const xml = `<mutations>${expected.map(mutation).join('')}</mutations>`;
  const loaded = await projectWith({ 'A.java': `class A { int f() {\n${code}\n} }`, 'm.xml': xml }).readOne('m.xml');
  expect(edits(loaded)).toEqual(expected.map((part) => expect.stringContaining(part)));
});

test('exported classes are decompiled once, and settle what the line cannot', async (context) => {
  for (const program of ['javac', 'mvn']) needProgram(context, program);
  const project = withExport();
  const first = await project.exported();
  expect(first.stderr).toMatch(/^Decompiling \d+ methods[^\n]*\n$/);
  const settled = 'NoCoverage: counts[0] = (prefix + suffix).length() «+→-» 1;';
  expect(edits(first)).toEqual(expect.arrayContaining([...SOME_EDITS, settled]));
  expect(mutants(first).filter(({ mutatorName, caveat }) => /Math|Boundary|Call/.test(mutatorName) && caveat)).toEqual(
    [],
  );
  const bare = await projectWith({}, { '.': 'pit' }).readOne();
  const idsOf = (loaded) => Object.fromEntries(mutants(loaded).map(({ nativeId, id }) => [nativeId, id]));
  expect(idsOf(first)).toEqual(idsOf(bare));

  // With neither source nor Java, the cache still has the lines that changed.
  project.remove('src');
  const second = await project.exported({ JAVA_HOME: '', PATH: '' });
  expect(second.stderr).not.toContain('ecompil');
  expect(mutants(second)).toContainEqual(
    expect.objectContaining({ original: 'paid += 5;', replacement: 'paid -= 5;' }),
  );
});

test('without Java, the export is passed over with a note', async () => {
  const loaded = await withExport().exported({ JAVA_HOME: '', PATH: '' });
  expect(loaded.stderr).toContain('Vineflower needs a JDK 17 or later');
  expect(edits(loaded)).toEqual(expect.arrayContaining([...SOME_EDITS, AMBIGUOUS]));
});
