import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readReviews } from '../../src/review/store.ts';
import { createProject, mutantsIn } from '../project.ts';
import { needProgram } from '../system.ts';
import { serve, strykerReport } from './serving.ts';

let browser;
afterAll(() => browser?.close());

async function newPage(context, options) {
  browser ??= await chromium.launch({
    executablePath: needProgram(context, 'chromium', 'chromium-browser', 'google-chrome'),
  });
  return browser.newPage(options);
}

/** The test fails if the page has an error, or asks any other address for anything. */
async function open(context, url, options) {
  const page = await newPage(context, options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('request', (request) => request.url().startsWith(url.replace(/#.*/, '')) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  await page.waitForSelector('.app');
  const soon = (read) => expect.poll(read, { timeout: 30_000 });
  return Object.assign(page, {
    soon,
    text: (selector) => soon(async () => (await page.locator(selector).allTextContents()).join('|')),
  });
}

test('the queue is worked by keyboard, in two tabs and across a restart', async (context) => {
  const report = strykerReport(
    { 'src/one.js': 'a + 1\na + 2\na + 3\na + 4', 'lib/two.js': 'a - 5' },
    (line) => line === 4 && { status: 'Killed' },
  );
  const project = createProject({ 'r.json': JSON.stringify(report) }, { packages: {} });
  const saved = async () =>
    Array.from((await readReviews(project.root)).values(), ({ decision, note }) => [decision, note].join()).sort();
  const server = await serve(project, 'r.json');
  const [page, other] = [
    await open(context, server.url),
    await open(context, `${server.url}#/queue`, { viewport: { width: 360, height: 700 } }),
  ];
  await page.text('.headline-score').toContain('20.0%');

  await page.keyboard.press('q');
  await page.text('.place-link').toBe('lib/two.js:1');
  await page.keyboard.press('n');
  await page.keyboard.type('the sign, i.e. e or w\n');
  await page.keyboard.type('tew');
  await page.text('.list .tag').toBe('Needs a test|Equivalent|Not worth it');
  await page.keyboard.press('u');
  await page.text('.place-link').toBe('src/one.js:2');
  await page.text('.saving').toBe('Saved');
  expect(await saved()).toEqual(['equivalent,', 'needs-test,the sign, i.e. e or w']);
  await other.soon(() => other.getByLabel('Note').inputValue()).toBe('the sign, i.e. e or w');
  expect(await other.evaluate('document.documentElement.scrollWidth')).toBe(360);

  server.kill('SIGKILL');
  await server.finished;
  await page.keyboard.press('w');
  await page.text('.saving').toBe('Not saved');
  await serve(project, 'r.json', '--port', server.port);
  await page.text('.saving').toBe('Saved');
  await other.text('.list header').toContain('3 of 4 decided');

  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByLabel('Not decided').check();
  await page.keyboard.press('Escape');
  await page.keyboard.type('/one +\n');
  await page.soon(() => page.url()).toMatch(/q=one\+%2B&review=open$/);
  await page.reload();
  await page.text('.list .gist').toBe('ab + 3');
});

test('a run is shown as it goes on, and a mutant is ignored, rechecked and compared', async (context) => {
  const project = createProject({
    'src/age.js': 'export const isAdult = (age) => age >= 18;\nexport function unused() {\n  return 1;\n}\n',
  });
  // A mutant that this test detects keeps the run waiting for the gate.
  const gate = path.join(project.scratch, '../gate');
  const testOf = (adult) => `import fs from 'node:fs';
    import { expect, test } from 'vitest';
    import { isAdult } from '../src/age.js';
    test('tells adults', () => {
      while (isAdult(3) && !fs.existsSync(${JSON.stringify(gate)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
      expect([isAdult(3), isAdult(${adult})]).toEqual([false, true]);
    });`;
  project.write('test/age.test.js', testOf(30));
  const page = await open(context, (await serve(project)).url);
  await page.text('.empty h2').toBe('No mutants yet');

  const run = project.allele('--operators', 'stryker');
  await page.text('.run').toMatch(/^Running/);
  await page.text('.legend').toContain('1 no coverage');
  project.write('../gate', '');
  await run;
  await page.text('.run').toBe('');

  await page.getByRole('link', { name: 'age.js' }).click();
  await page.keyboard.type('j');
  await page.text('.diff :is(.del, .ins)').toBe('>=|>');
  await page.text('.detail h2').toContain('18');
  await page.text('.facts').toContain('tells adults');
  await page.keyboard.type('jwk');
  await page.text('.saving').toBe('Saved');
  project.write('test/age.test.js', testOf(18));
  await page.keyboard.press('r');
  await page.text('.badge').toBe('Killed');

  await page.keyboard.press('c');
  await page.text('.shift').toBe('Now detected 1');
  const { status, report } = await project.allele('--operators', 'stryker', '--format', 'html:out/run.html');
  expect(mutantsIn(report).flatMap((mutant) => (mutant.status === 'Ignored' ? mutant.statusReason : []))).toEqual([
    'review: not worth it',
  ]);
  expect(status).toBe(0);
  await (
    await open(context, pathToFileURL(path.join(project.root, 'out/run.html')).href)
  )
    .text('.headline-score')
    .toContain('100.0%');
});

test('markup in a report stays text, on the served page and in the offline file', async (context) => {
  const markup = '</script><!--<img src=x onerror="window.hit=1"><script>window.hit=1</script>';
  const file = 'src/<img src=x onerror=hit=1>.js';
  const fields = {
    mutatorName: markup,
    replacement: markup,
    description: markup,
    statusReason: markup,
    coveredBy: ['1'],
    card: { values: markup },
  };
  const report = {
    ...strykerReport({ [file]: `'😀é\u202E' + a + 1;\r\na; // ${markup}` }, () => fields),
    testFiles: { [markup]: { tests: [{ id: '1', name: markup }] } },
  };
  const project = createProject({ 'r.json': `\uFEFF${JSON.stringify(report)}` }, { packages: {} });
  const served = await open(context, `${(await serve(project, 'r.json')).url}#/queue`);
  await served.getByLabel('Note').fill(markup);
  await served.keyboard.press('Enter');
  await served.text('.saving').toBe('Saved');
  expect((await project.allele('export', 'r.json', '--to', 'html')).status).toBe(0);
  expect(await project.allele('--scan', 'mutation.html')).toMatchObject({
    stdout: expect.stringContaining('no mutants'),
    stderr: '',
  });
  const offline = await open(context, pathToFileURL(path.join(project.root, 'mutation.html')).href, { offline: true });
  await offline.keyboard.type('/img a\n');
  await offline.keyboard.press('q');
  await offline.text('.review').toBe(markup);

  for (const page of [served, offline]) {
    await page.text('.place-link').toBe(`${file}:1`);
    await page.text('.diff .del').toBe('a');
    await page.text('.diff .added .code').toBe(`'😀é\\u202e' + ${markup} + 1;`);
    await page.text('.facts').toContain(`Reason${markup}`);
    for (const [key, view] of [
      ['f', '.inline'],
      ['o', '.tile'],
    ]) {
      await page.keyboard.press(key);
      await page.waitForSelector(view);
      expect(await page.evaluate('[window.hit, document.querySelector(".app img, .app script")]')).toEqual([
        undefined,
        null,
      ]);
    }
  }
});

test("another site's page can neither read from the server nor write to it", async (context) => {
  const project = createProject({ 'r.json': JSON.stringify(strykerReport({ 'a.js': 'a' })) }, { packages: {} });
  const server = await serve(project, 'r.json');
  const [{ report, ids }] = (await server.get('index')).sheets;
  const site = http.createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end('<p class="app">site'),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const page = await newPage(context);
  onTestFinished(() => page.close().then(() => void site.close().closeAllConnections()));
  await page.goto(`http://127.0.0.1:${site.address().port}/`);

  const body = JSON.stringify({ sheet: `${report}/a.js`, id: ids, note: 'from elsewhere' });
  const outcomes = await page.evaluate(
    ([url, body]) =>
      Promise.allSettled([
        fetch(`${url}api/resource?name=index`),
        fetch(`${url}api/review`, { method: 'POST', body, mode: 'no-cors' }),
        fetch(`${url}api/review`, { method: 'POST', body, headers: { 'content-type': 'application/json' } }),
      ]).then((all) => all.map(({ status }) => status)),
    [server.url, body],
  );
  expect(outcomes).toEqual(['rejected', 'rejected', 'rejected']);
  expect((await readReviews(project.root)).size).toBe(0);
});
