// Runs `allele --watch` on a real project, and waits for its answers.
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Report } from '../../src/index.ts';
import { createProject } from '../project.ts';
import { verdictsIn } from '../verdicts.ts';

const WAITING = 'Waiting for a save.';
/** One mutant for each `+`, `-` and `*`, even where it changes nothing. */
const OPERATORS = ['--operators=js/arithmetic', '--filters=-no-op'];

export type Packages = Record<string, string>;

export function toolchain(name: string, ...packages: string[]): Packages {
  return Object.fromEntries(packages.map((each) => [each, `../test/toolchains/${name}/node_modules/${each}`]));
}

export function watch(files: Record<string, string>, packages: Packages = {}, ...args: string[]) {
  const project = createProject(files, { packages });
  const child = project.start(['--watch', '--max-workers=1', ...OPERATORS, ...args], { env: { NODE_DEBUG: 'allele' } });
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  const at = (file: string) => path.join(project.root, file);
  const verdicts = () => verdictsIn(JSON.parse(project.read('.allele/out/report.json')) as Report);

  /** What has been printed since the last answer, once there is another. */
  async function answer() {
    const isAnswered = () => stderr.includes(WAITING) && (stdout.includes('core') || stderr.includes('error:'));
    await expect.poll(() => isAnswered() || stderr, { timeout: 60_000, interval: 10 }).toBe(true);
    const printed = { stdout, stderr: stderr.replace(/^ALLELE .*\n/gm, '') };
    // Whether the runner and its worker were those of the round before.
    const warm = { runner: stderr.includes('"kept":true'), worker: !stderr.includes('"spent"') };
    [stdout, stderr] = ['', ''];
    return { ...printed, warm };
  }

  function save(file: string, text: string) {
    project.write(file, text);
    return answer();
  }

  /** The verdicts of a first run on the same files in another folder. */
  async function coldVerdicts() {
    const twin = createProject({}, { packages });
    const filter = (entry: string) => !/^(node_modules|\.allele)$/.test(path.basename(entry));
    fs.cpSync(project.root, twin.root, { recursive: true, filter });
    return verdictsIn((await twin.allele('--mutate-all', ...OPERATORS, ...args)).report);
  }

  const edit = (file: string, from: string, to: string) => save(file, project.read(file).replace(from, to));
  return { ...project, child, at, answer, save, edit, verdicts, coldVerdicts, printed: () => stdout + stderr };
}
