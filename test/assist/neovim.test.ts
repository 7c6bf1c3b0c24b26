import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { cli, repository } from '../project.ts';
import { needProgram } from '../system.ts';
import { createShop } from './shop.ts';

test("with the manual's set-up, Neovim shows markers and cards, ignores a mutant and takes a test", async (context) => {
  const nvim = needProgram(context, 'nvim');
  const project = createShop();
  await project.allele('src/shop.js');
  const home = path.dirname(project.root);
  fs.writeFileSync(path.join(home, 'allele'), `#!/bin/sh\nexec "${process.execPath}" "${cli}" "$@"\n`, { mode: 0o755 });
  const env = {
    ...project.env,
    PATH: home + path.delimiter + project.env.PATH,
    XDG_CACHE_HOME: home,
    XDG_STATE_HOME: home,
    SET_UP: /```lua\n([^]*?)```/.exec(fs.readFileSync(path.join(repository, 'docs/editors.md'), 'utf8'))[1],
    SCRIPT: path.join(import.meta.dirname, 'neovim.lua'),
  };
  const args = ['--headless', '--clean', '-n', '-c', 'lua dofile(vim.env.SCRIPT)'];
  const { stdout } = await promisify(execFile)(nvim, args, { cwd: project.root, env, signal: context.signal });

  const { first, moved, hover } = JSON.parse(stdout);
  expect(first).toEqual([
    '2:9 no test calls isAdult() with age equal to 18 (age >= 18 -> age > 18)',
    '6:9 no test calls total() with tip other than 0 (price + tip -> price - tip)',
  ]);
  expect(moved.map((marker) => marker.split(' ')[0])).toEqual(['3:9', '7:9']);
  expect(hover).toContain('+ return age > 18;');
  expect(project.read('.allele/reviews.yaml')).toContain('equivalent');
  expect(project.read('test/shop.test.js')).toContain('isAdult(18)');
});
