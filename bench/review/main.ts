// `npm run bench:review`: times the review page and the HTML report on a large report, beside Stryker's HTML report.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { chromium, type Page } from 'playwright-core';
import { REPORT_FILE, saveReport } from '../../src/reports/store.ts';
import { watchMemory } from '../memory.ts';
import { asStrykers, largeReport, LONG_FILE } from './report.ts';
import { frameTimes, keyTimes, spread, untilPainted } from './timing.ts';

const flags = new Command('npm run bench:review --')
  .option('--mutants <n>', 'a multiple of 40, from 10000', '200000')
  .option('--only <part>', 'served, foreign, file or stryker')
  .option('--chromium <file>', 'the browser', '/usr/bin/chromium')
  .parse()
  .opts<{ mutants: string; only?: string; chromium: string }>();

const CLI = path.join(import.meta.dirname, '../../dist/cli.js');
/** What StrykerJS 10 puts into its report. */
const ELEMENTS = 'mutation-testing-elements@3.8.4';
const root = path.join(os.tmpdir(), `allele-review-${flags.mutants}`);
const megabytes = (bytes = 0): string => `${(bytes / 1e6).toFixed(0)} MB`;
const sizeOf = (file: string): string => megabytes(fs.statSync(path.join(root, file)).size);
const say = (what: string, figure: number | string): void =>
  console.log(`  ${what}: ${typeof figure === 'number' ? `${figure.toFixed(0)} ms` : figure}`);

async function served(page: Page, ...reports: string[]): Promise<void> {
  const began = performance.now();
  const server = spawn(process.execPath, [CLI, 'review', '--port', '0', ...reports], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const peak = watchMemory(server.pid!);
  try {
    const [line] = await once(server.stdout, 'data');
    say('command to listening', performance.now() - began);
    await page.goto(/http\S+/.exec(line)![0]);
    say('command to overview', await untilPainted(page, '.tile', began));
    if (reports.length > 0) return;
    await useLongFile(page);
    await page.evaluate(() => (location.hash = '#/queue'));
    await page.waitForSelector('.diff');
    say('keys in the queue', spread(await keyTimes(page, 'jjjtjejwk'.repeat(5))));
    const searched = performance.now();
    await page.evaluate(() => (location.hash = '#/overview?q=sum7x3'));
    say('first search', await untilPainted(page, '.tile', searched));
    say("server's peak memory", megabytes(peak()));
  } finally {
    server.kill('SIGKILL');
  }
}

function foreign(page: Page): Promise<void> {
  return served(page, 'stryker.json');
}

async function file(page: Page): Promise<void> {
  const began = performance.now();
  execFileSync(process.execPath, [CLI, 'export', '--to', 'html', '-o', 'allele.html'], { cwd: root });
  say(`export, ${sizeOf('allele.html')}`, performance.now() - began);
  const opened = performance.now();
  await page.goto(pathToFileURL(path.join(root, 'allele.html')).href);
  say('opening to overview', await untilPainted(page, '.tile', opened));
  await useLongFile(page);
}

async function useLongFile(page: Page): Promise<void> {
  const began = performance.now();
  await page.evaluate((name) => (location.hash = `#/file?file=${name}`), LONG_FILE);
  say('10,000-line file', await untilPainted(page, '.source .line', began));
  say('frames while it scrolls', spread(await frameTimes(page, '.source .scroller')));
  say('keys in it', spread(await keyTimes(page, 'j'.repeat(20))));
}

async function stryker(page: Page): Promise<void> {
  const script = fs.readFileSync(
    path.join(root, 'node_modules/mutation-testing-elements/dist/mutation-test-elements.js'),
  );
  const report = fs.readFileSync(path.join(root, REPORT_FILE), 'utf8').replaceAll('<', '<"+"');
  const app = 'mutation-test-report-app';
  const markup = `<!doctype html><meta charset="utf-8"><script>${script}</script><${app}></${app}><script>document.querySelector('${app}').report = ${report}</script>`;
  fs.writeFileSync(path.join(root, 'stryker.html'), markup);
  const opened = performance.now();
  await page.goto(pathToFileURL(path.join(root, 'stryker.html')).href);
  say(
    `opening to overview, ${sizeOf('stryker.html')}`,
    await untilPainted(page, `${app} >>> mte-mutant-view >>> mte-metrics-table >>> tbody tr`, opened),
  );
  const began = performance.now();
  await page.evaluate((name) => (location.hash = `#mutant/${name}`), LONG_FILE);
  say('10,000-line file', await untilPainted(page, `${app} >>> mte-mutant-view >>> mte-file >>> tr.line`, began));
  say('frames while it scrolls', spread(await frameTimes(page)));
}

if (!fs.existsSync(path.join(root, REPORT_FILE))) {
  fs.mkdirSync(root, { recursive: true });
  fs.writeFileSync(path.join(root, 'package.json'), '{}');
  execFileSync('npm', ['install', ELEMENTS], { cwd: root });
  const report = largeReport(Number(flags.mutants));
  fs.writeFileSync(path.join(root, 'stryker.json'), JSON.stringify(asStrykers(report)));
  saveReport(root, report);
}
fs.rmSync(path.join(root, '.allele/reviews.yaml'), { force: true });
const browser = await chromium.launch({ executablePath: flags.chromium });
console.log(`${flags.mutants} mutants, a report of ${sizeOf(REPORT_FILE)}, Chromium ${browser.version()}`);
for (const part of [served, foreign, file, stryker].filter(({ name }) => name === (flags.only ?? name))) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  console.log(part.name);
  await part(page);
  const { usedSize } = await (await page.context().newCDPSession(page)).send('Runtime.getHeapUsage');
  say("page's JavaScript heap", megabytes(usedSize));
  await page.close();
}
await browser.close();
