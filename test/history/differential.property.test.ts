// Whatever is edited, a run that reuses verdicts gives the report and the snapshots of a run that reuses none.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject, mutantsIn, type Outcome } from '../project.ts';
import { filesOf, firstShop, history } from './shop.ts';
import { snapshotsOf } from './stored.ts';

const PACKAGES = {
  vitest: { vitest: 'vitest' },
  jest: { jest: '../test/toolchains/jest-30/node_modules/jest' },
  mocha: { mocha: '../test/toolchains/mocha-12/node_modules/mocha' },
};

const statuses = ({ report }: Outcome) =>
  mutantsIn(report).map(({ file, id, replacement, status }) => `${file} ${id} ${replacement}: ${status}`);

test.for([
  ['vitest', 1],
  ['jest', 2],
  ['mocha', 3],
] as const)('%s, seed %i', { timeout: 300_000 }, async ([runner, usualSeed]) => {
  let files = filesOf(firstShop(), runner);
  const [kept, anew] = [0, 1].map(() => createProject(files, { packages: PACKAGES[runner] }));
  await kept!.allele();
  let reused = 0;

  for (const [edit, shop] of await history(usualSeed + Number(process.env.ALLELE_TEST_SEED ?? 0))) {
    const before = files;
    files = filesOf(shop, runner);
    for (const project of [kept!, anew!]) {
      for (const file of Object.keys(before)) if (!files[file]) fs.rmSync(path.join(project.root, file));
      for (const [file, text] of Object.entries(files)) if (before[file] !== text) project.write(file, text);
    }
    const [differential, whole] = await Promise.all([kept!.allele(), anew!.allele('--mutate-all')]);
    expect(whole.status, whole.stderr).toBe(3);
    expect(statuses(differential), `after: ${edit}`).toEqual(statuses(whole));
    expect(snapshotsOf(kept!.root), `after: ${edit}`).toEqual(snapshotsOf(anew!.root));
    reused += Number(/(\d+) reused/.exec(differential.stderr)![1]);
  }
  expect(reused).toBeGreaterThan(0);
});
