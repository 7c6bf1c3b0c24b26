// What `yarn run` does for a script where there is no `node_modules`. Tested with Yarn 4.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from 'shell-quote';
import { upwardsFrom } from '../../config/manifest.ts';
import { UserError } from '../../errors.ts';

const MAP = '.pnp.cjs';
const OWN_OPTIONS = /--(require|experimental-loader)[ =]("[^"]*|\S*)\.pnp\.(cjs|loader\.mjs)"?/g;

/** Runs in a process of its own, since only a patched `fs` can read Yarn's archives. The package's own win over the root's. */
const LIST_PROGRAMS = `
  const [fs, path, pnp, programs] = [require('fs'), require('path'), require('pnpapi'), {}];
  for (const owner of [pnp.topLevel, pnp.findPackageLocator(process.cwd() + path.sep)]) {
    for (const [name, reference] of pnp.getPackageInformation(owner).packageDependencies) {
      const folder = reference && pnp.getPackageInformation(pnp.getLocator(name, reference)).packageLocation;
      if (!folder || !fs.existsSync(path.join(folder, 'package.json'))) continue;
      const { bin = {} } = require(path.join(folder, 'package.json'));
      const named = typeof bin === 'string' ? [[name, bin]] : Object.entries(bin);
      for (const [program, file] of named) programs[path.basename(program)] = path.join(folder, file);
    }
  }
  JSON.stringify(programs)`;

const listed = new Map<string, Record<string, string>>();

function mapOf(folder: string): string | undefined {
  return upwardsFrom(folder)
    .map((at) => path.join(at, MAP))
    .find(fs.existsSync);
}

/** Node's options with the map that `folder` has, in place of the one with which Yarn may have started Allele. */
export function withMap(folder: string, options: string | undefined): string | undefined {
  const map = mapOf(folder);
  if (!map) return options;
  const loader = path.join(path.dirname(map), '.pnp.loader.mjs');
  const forImports = fs.existsSync(loader) ? `--experimental-loader ${pathToFileURL(loader).href}` : '';
  // Yarn removes this option before it adds its own, and would leave half of a pair of needless quotes.
  const quoted = /[\s"]/.test(map) ? JSON.stringify(map) : map;
  return `--require ${quoted} ${forImports} ${options?.replaceAll(OWN_OPTIONS, '') ?? ''}`.trim();
}

/** The files of the programs that a script in `folder` can run, by name. */
export function mappedPrograms(folder: string): Record<string, string> {
  const map = mapOf(folder);
  if (map && !listed.has(folder)) {
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--require', map, '--print', LIST_PROGRAMS], {
      cwd: folder,
      env: { ...process.env, NODE_OPTIONS: '' },
      encoding: 'utf8',
    });
    if (status !== 0) throw new UserError(`Cannot read Yarn's ${MAP}. Run "yarn install".\n${stderr.trim()}`);
    listed.set(folder, JSON.parse(stdout) as Record<string, string>);
  }
  return listed.get(folder) ?? {};
}

/** Gives the folders that the shell must search to find those programs. */
export function writeLaunchers(folder: string): string[] {
  const programs = Object.entries(mappedPrograms(folder));
  if (programs.length === 0) return [];
  const launchers = path.join(folder, 'node_modules/.allele/bin');
  fs.mkdirSync(launchers, { recursive: true });
  for (const [name, file] of programs) {
    const [launcher, text] =
      process.platform === 'win32'
        ? [path.join(launchers, `${name}.cmd`), `@"${process.execPath}" "${file}" %*\r\n`]
        : [path.join(launchers, name), `#!/bin/sh\nexec ${quote([process.execPath, file])} "$@"\n`];
    // Another worker may be running it.
    if (fs.existsSync(launcher) && fs.readFileSync(launcher, 'utf8') === text) continue;
    fs.writeFileSync(launcher, text, { mode: 0o755 });
  }
  return [launchers];
}
