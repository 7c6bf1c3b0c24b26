import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, createProject, repository } from '../project.ts';
import { needProgram } from '../system.ts';

const BLOCK = /^```(?:java title="(.+)"|console)\n([^]*?)^```$/gm;

test.runIf(process.platform === 'linux')("the tutorial's commands print what it shows", async (context) => {
  needProgram(context, 'javac');
  // It gives the command a terminal.
  const script = needProgram(context, 'script');
  const project = createProject({}, { packages: {} });
  fs.rmSync(path.join(project.root, 'package.json'));

  const blocks = [...fs.readFileSync(path.join(repository, 'docs/tutorial.md'), 'utf8').matchAll(BLOCK)];
  expect(blocks).toHaveLength(8);
  for (const [, file, text] of blocks) {
    if (file) {
      project.write(file, text);
      continue;
    }
    const [command, ...shown] = text.split('\n');
    const line = command.replace('$ npx allele', `"${process.execPath}" "${cli}"`);
    const { stdout } = spawnSync(script, ['-qc', `${line} 2>/dev/null`, '/dev/null'], {
      cwd: project.root,
      env: { ...project.env, NO_COLOR: '1', TERM: 'xterm' },
      encoding: 'utf8',
    });
    expect(stdout.replaceAll('\r', '').replace(/^Took .*\n/m, ''), command).toBe(shown.join('\n'));
  }
});
