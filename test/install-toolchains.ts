// Installs the runners of `toolchains/` before the tests start. Each has its own folder, as their dependencies clash.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const toolchains = path.join(import.meta.dirname, 'toolchains');

export function setup(): void {
  for (const name of fs.readdirSync(toolchains)) {
    const cwd = path.join(toolchains, name);
    const changedAt = (file: string) => fs.statSync(path.join(cwd, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    // npm writes this copy of the lock file last, when an install is whole.
    if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) continue;
    execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd, stdio: 'inherit' });
  }
}
