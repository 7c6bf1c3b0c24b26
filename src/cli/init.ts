// `allele init`: starts an `allele.yaml` for the project.
import fs from 'node:fs';
import path from 'node:path';
import { optionEntries } from '../config/options.ts';
import { CONFIG_FILE, findRoot } from '../config/root.ts';
import { UserError } from '../errors.ts';
import { printable } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';

const HEADER = `# yaml-language-server: $schema=./node_modules/allele/allele.schema.json
# Settings for Allele. Every key is optional, and a flag overrides it.
`;

export function initCommand(): number {
  const file = path.join(findRoot(process.cwd()), CONFIG_FILE);
  const shown = path.relative('.', file);
  const keys = optionEntries.map(([key, { description, example }]) => `\n# ${description}\n# ${key}: ${example}\n`);
  try {
    fs.writeFileSync(file, HEADER + keys.join(''), { flag: 'wx' });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') throw new UserError(`${shown} already exists. Edit it, or delete it to start again.`);
    throw new UserError(`Cannot write ${shown}: ${message}`);
  }
  process.stdout.write(`Wrote ${printable(shown)}. Uncomment the keys that you need, then run allele.\n`);
  return ExitStatus.success;
}
