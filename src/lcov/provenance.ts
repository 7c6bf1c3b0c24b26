// Records where an LCOV file came from, so that it is trusted only for the tests that it measured.
import fs from 'node:fs';
import path from 'node:path';
import { outputFiles } from '../config/formats.ts';
import { readManifest } from '../config/manifest.ts';
import type { Settings } from '../config/settings.ts';
import { digest } from '../digest.ts';
import { ProjectState } from '../history/project-state.ts';
import { writeAtomically } from '../reports/store.ts';

const FILE = '.allele/out/lcov.json';
const VERSION = 1;
const SHELL_SCRIPT = /\.(?:(?:ba|z)?sh|cmd|bat|ps1)$/;

/** How the tests are run, but not what they say. Each part is under the words that name it in a refusal. */
export type Profile = Record<string, string>;

export interface Provenance {
  /** The LCOV file, and its digest. */
  file: string;
  digest: string;
  madeAt: string;
  /** Where the project was, which absolute names in the file depend on. */
  root: string;
  command: string;
  profile: Profile;
  /** The digests of the project's files at the time. */
  inputs: Record<string, string>;
}

export function profileOf(settings: Settings, coverageCommand: string): Profile {
  const { testCommand = '', testRoots } = settings;
  return {
    'another --test-command': testCommand,
    'another --coverage-command': coverageCommand,
    'other --test-roots': JSON.stringify(testRoots),
    'other versions of the scripts that the commands name': digestOf(
      JSON.stringify(scriptsNamedIn(`${testCommand} ${coverageCommand}`, settings.root)),
    ),
  };
}

/** The package's scripts that a command names, those that they name, and shell scripts. Code may be a test. */
function scriptsNamedIn(command: string, root: string): string[] {
  const { scripts = {} } = readManifest(root);
  const wordsOf = (line: string): string[] => line.match(/[^\s"';&|()=]+/g) ?? [];
  const words = new Set(wordsOf(command));
  const texts: string[] = [];
  for (const word of words) {
    const file = path.resolve(root, word);
    if (Object.hasOwn(scripts, word)) {
      texts.push(scripts[word]!);
      for (const next of [`pre${word}`, `post${word}`, ...wordsOf(scripts[word]!)]) words.add(next);
    } else if (SHELL_SCRIPT.test(word) && fs.existsSync(file) && fs.statSync(file).isFile()) {
      texts.push(digestOf(fs.readFileSync(file, 'latin1')));
    }
  }
  return texts;
}

/** Leaves out the folder that the coverage tool writes. */
export async function inputsOf(settings: Settings, lcovFile: string): Promise<Provenance['inputs']> {
  const state = await ProjectState.of(settings.root, [], outputFiles(settings.format));
  const files = state.files.filter((file) => file !== lcovFile && !file.startsWith(`${path.posix.dirname(lcovFile)}/`));
  return Object.fromEntries(files.map((file) => [file, state.hashOfText(file)]));
}

export function digestOf(text: string): string {
  return digest(text.replaceAll('\r\n', '\n'));
}

/** Gives nothing if the record is missing, damaged or of another version. */
export function loadProvenance(root: string): Provenance | undefined {
  try {
    const saved = JSON.parse(fs.readFileSync(path.join(root, FILE), 'utf8')) as Provenance & { version: number };
    return saved.version === VERSION && saved.root && saved.command && saved.profile && saved.inputs
      ? saved
      : undefined;
  } catch {
    return undefined;
  }
}

export function saveProvenance(provenance: Provenance): void {
  writeAtomically(provenance.root, FILE, `${JSON.stringify({ version: VERSION, ...provenance })}\n`);
}
