// `allele init -f`: adds a section for each framework to `.marv.yml`.
import fs from 'node:fs';
import { parseDocument } from 'yaml';
import { UserError } from '../errors.ts';
import { didYouMean } from '../mutants/spelling.ts';
import { readText } from '../reports/read/content.ts';
import { frameworkKeys, frameworkNamed, frameworks, type FrameworkKey } from '../reports/read/frameworks.ts';
import { loadMarvConfig, MARV_FILE } from '../reports/read/marv-config.ts';
import { printable } from '../reports/write/words.ts';
import { ExitStatus } from './exit-status.ts';

const START = `# Where allele review and allele export find other tools' reports. Paths start from the working directory.
marv:
  port: 8080
  output:
    path: .marv
    merge: false
`;

export async function initFrameworksCommand(names: string[], file = MARV_FILE): Promise<number> {
  const keys = [...new Set(names.flatMap((name) => name.split(',')).map(keyFor))];
  const exists = fs.existsSync(file);
  const present = exists ? (await loadMarvConfig({ config: file }, process.cwd())).sections : undefined;
  const configured = keys.find((key) => present?.has(key));
  if (configured) throw new UserError(`${file} already has the section "${configured}". Edit it there.`);

  const text = exists ? readText(file) : START;
  const document = parseDocument(text);
  for (const key of keys) document.set(key, document.createNode(frameworks[key].keys));
  try {
    fs.writeFileSync(file, document.toString().replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n'));
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${(error as Error).message}`);
  }
  process.stdout.write(`Added ${keys.join(' and ')} to ${printable(file)}. Check its paths, then run allele review.\n`);
  return ExitStatus.success;
}

function keyFor(name: string): FrameworkKey {
  const key = frameworkNamed(name);
  if (key === 'allele') throw new UserError('Allele’s own report is always read, and needs no section.');
  if (key) return key;
  throw new UserError(`"${name}" is not a framework.${didYouMean(name, frameworkKeys)} allele frameworks lists them.`);
}
