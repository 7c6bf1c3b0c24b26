// The plain test command of a folder that has no build tool: compiles it, and runs its tests once in a new JVM.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { openFolder } from '../../builds/folder.ts';
import { needJdk } from '../../builds/index.ts';
import { adapterFor, launchOf } from './launch.ts';
import { type Layout, layOut } from './layout.ts';
import { testClassesOf } from './test-classes.ts';

const temp = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-java-'));
try {
  const build = await openFolder(process.cwd(), process.argv[2]!, needJdk());
  const layout = (await layOut(build, build.root, temp)) as Layout;
  for (const suite of build.suites) {
    const units = { all: testClassesOf(suite, layout) };
    const adapter = await adapterFor(build, suite);
    const { args, cwd } = launchOf({ build, suite, adapter, layout, units, temp, isFlat: true }, 'once');
    spawnSync(build.jdk.java, args, { cwd, stdio: 'inherit' });
    if (!fs.existsSync(`${args.at(-2)}.passed`)) process.exitCode = 1;
  }
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
} finally {
  fs.rmSync(temp, { recursive: true, force: true });
}
