import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openEditor, soon } from './editor.ts';
import { BOUNDARY_TEST, createShop, SOURCE, TESTS } from './shop.ts';

const [SHOP, TAX, SUITE] = ['src/shop.js', 'src/tax.js', 'test/shop.test.js'];
const asOnWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;

test('markers come with a run, follow edits, and go with a kill, a suggested test or an ignore', async () => {
  const project = createShop({
    [SHOP]: asOnWindows(SOURCE),
    [SUITE]: asOnWindows(TESTS),
    'stryker.conf.mjs': `console.log('Content-Length: 1'); export default {};`,
  });
  const link = path.join(project.root, '../a link #1');
  fs.symlinkSync(project.root, link, 'junction');
  const editor = await openEditor(project, link);
  const expectMarkers = (file, ...markers) => soon(() => expect(editor.markers(file)).toEqual(markers));
  await editor.open(SHOP);
  await expectMarkers(SHOP);

  expect(await editor.act(SHOP, 'export', 'Run Allele')).toMatch(/^Score /);
  await expectMarkers(SHOP, '2: age >= 18', '6: price + tip');
  expect(editor.progress.map(({ kind }) => kind).join()).toMatch(/^begin,(report,)+end$/);
  expect(editor.diagnostics(SHOP)[0]).toMatchObject({
    severity: 2,
    source: 'allele',
    message: 'no test calls isAdult() with age equal to 18 (age >= 18 -> age > 18)',
  });
  const card = await editor.hover(SHOP, '>=');
  expect(card).toContain('```diff\n- return age >= 18;\n+ return age > 18;\n```');
  expect(card).toMatch(/Values +age: 30, 3\n +Write +call isAdult\(\) with age equal to 18/);
  expect(await editor.hover(SHOP, 'export')).toBeUndefined();

  await editor.replace(SHOP, 'export', '// 😀\r\n\r\nexport');
  await editor.replace(SHOP, 'return price + tip', '/* 😀 */ return price+tip');
  await expectMarkers(SHOP, '4: age >= 18', '8: price+tip');
  expect(await editor.hover(SHOP, '>=')).toContain('The file has changed since this run.');
  await editor.replace(SHOP, '18', '21');
  await expectMarkers(SHOP, '8: price+tip');
  await editor.replace(SHOP, '21', '18');
  await expectMarkers(SHOP, '4: age >= 18', '8: price+tip');

  expect(await editor.act(SHOP, 'return age', 'Recheck')).toMatch(
    /Survived.* Unsaved changes were not used: src\/shop.js\./,
  );
  editor.save(SHOP);
  project.write(SUITE, asOnWindows(TESTS + BOUNDARY_TEST));
  expect(await editor.act(SHOP, '>=', 'Recheck')).toMatch(/Killed.*by test\/shop.test.js > counts 18 as adult/);
  await expectMarkers(SHOP, '8: price+tip');

  expect(await editor.act(SHOP, '+tip', 'Suggest a test')).toContain("pins today's behaviour");
  expect(project.read(SUITE)).toBe(asOnWindows(TESTS + BOUNDARY_TEST));
  const [{ uri, selection }] = editor.shown;
  expect(uri).toBe(editor.uriOf(SUITE));
  expect(editor.text(SUITE).split('\r\n').slice(selection.start.line).join('\n')).toMatch(/^test\([^]*total\(/);
  editor.save(SUITE);
  await expectMarkers(SHOP);

  // A run from a terminal shows too.
  await editor.open(TAX);
  await project.allele(TAX);
  await expectMarkers(TAX, '1: {', '2: n - 20');
  expect(editor.diagnostics(TAX).map(({ severity }) => severity)).toEqual([3, 3]);
  await editor.act(TAX, '- 20', 'Ignore as not worth a test: n - 20');
  await expectMarkers(TAX, '1: {');
  expect(project.read('.allele/reviews.yaml')).toContain('not-worth-it');
  await editor.act(TAX, '{', 'Suggest a test');
  expect(editor.text('test/tax.test.js')).toContain('taxed(');
  editor.save('test/tax.test.js');
  await expectMarkers(TAX);
  expect(await editor.quit()).toBe(0);
});

test('a failure is a message, and takes no marker away', async () => {
  const project = createShop();
  await project.allele(SHOP);
  const editor = await openEditor(project);
  await editor.open(SHOP);
  const expectBoth = () => soon(() => expect(editor.markers(SHOP)).toEqual(['2: age >= 18', '6: price + tip']));
  await expectBoth();

  await editor.open(SUITE);
  await editor.replace(SUITE, 'works', 'is being typed');
  expect(await editor.act(SHOP, '>=', 'Suggest')).toContain(`${SUITE} has changes that the test was not proven with`);

  project.write(SUITE, `${TESTS}test('broken', () => assert.fail());`);
  expect(await editor.act(SHOP, '>=', 'Recheck')).toMatch(/The tests fail with no mutant[^]*broken/);

  project.write(SUITE, `${TESTS}test('endless', () => { for (;;); });`);
  editor.progress.length = 0;
  const cut = editor.act(SHOP, '>=', 'Recheck');
  await soon(() => expect(editor.progress.at(-1).kind).toBe('report'));
  await editor.connection.sendNotification('window/workDoneProgress/cancel', { token: editor.progress[0].token });
  expect(await cut).toBe('Cancelled.');
  await expectBoth();

  project.write('allele.yaml', 'inPlace: true');
  expect(await editor.act(SHOP, '>=', 'Recheck')).toContain('Run Allele from a terminal');
  project.write('.allele/reviews.yaml', 'reviews: [');
  await soon(() => expect(editor.messages.at(-1)).toContain('reviews.yaml'));
  await expectBoth();

  const execute = (...args) =>
    editor.connection.sendRequest('workspace/executeCommand', { command: 'allele.recheck', arguments: args });
  await expect(execute(7)).rejects.toThrow('take { uri }');
  await execute({ uri: 'untitled:1', id: 'm1' });
  expect(editor.messages.at(-1)).toBe('Allele works on files that are saved on disk.');
});

test("in a monorepo the latest report counts, be it the package's or the whole's", async () => {
  const file = `packages/a/${SHOP}`;
  const project = createShop({ 'packages/a/package.json': '{}', [file]: SOURCE });
  const report = (folder, name, line) => {
    const location = { start: { line, column: 3 }, end: { line, column: 9 } };
    const mutants = [{ id: 'm1', mutatorName: 'x', status: 'Survived', replacement: '```\n[a](b)', location }];
    project.write(
      `${folder}/.allele/out/report.json`,
      JSON.stringify({ files: { [name]: { source: SOURCE, mutants } } }),
    );
  };
  const editor = await openEditor(project);
  await editor.open(file);
  report('packages/a', SHOP, 2);
  await soon(() => expect(editor.markers(file)).toEqual(['2: return']));
  report('.', file, 6);
  await soon(() => expect(editor.markers(file)).toEqual(['6: return']));
  expect(await editor.hover(file, 'return price')).toContain('+ ```\n+ [a](b) price + tip;\n```');
  project.write('.allele/out/report.json', '{"files": 3');
  await soon(() => expect(editor.markers(file)).toEqual(['2: return']));
});
