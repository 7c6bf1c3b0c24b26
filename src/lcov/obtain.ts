// Gets line coverage that can be trusted: from the LCOV file that is there, or by running the coverage command.
import fs from 'node:fs';
import path from 'node:path';
import type { Settings } from '../config/settings.ts';
import { runFresh, tailOf } from '../engine/fresh-process.ts';
import { UserError } from '../errors.ts';
import { shellCommand } from '../runners/command/command.ts';
import { type LineCoverage, parseLcov } from './lcov.ts';
import { digestOf, inputsOf, loadProvenance, profileOf, saveProvenance } from './provenance.ts';
import type { Provenance } from './provenance.ts';

/** Where coverage tools write by default. */
const LCOV_FILES = ['coverage/lcov.info', 'target/coverage/lcov.info', 'lcov.info'];
const ANY_LCOV_FILE = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(LCOV_FILES);

interface Existing {
  provenance: Provenance;
  coverage: LineCoverage;
  /** The project's files that differ from when it was made. */
  changed: string[];
}

export async function obtainCoverage(
  settings: Settings,
  signal: AbortSignal,
  notify: (text: string) => void,
): Promise<LineCoverage> {
  const { reuseLcov } = settings;
  const existing = await examine(settings);
  if ('unusable' in existing) {
    if (reuseLcov) {
      throw new UserError(
        `--reuse-lcov has nothing to reuse: ${existing.unusable}. Run once without it, with --coverage-command.`,
      );
    }
    notify(`Running the coverage command: ${existing.unusable}.`);
    return regenerate(settings, signal);
  }

  const { provenance, coverage, changed } = existing;
  if (changed.length === 0) {
    notify(`Reusing ${provenance.file}, which is up to date.`);
    return coverage;
  }
  if (!reuseLcov) {
    notify(`Running the coverage command: ${changed[0]} has changed since ${provenance.file} was made.`);
    return regenerate(settings, signal);
  }
  const time = new Date(provenance.madeAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
  notify(`Warning: reusing ${provenance.file} of ${time}, which is stale: ${changed[0]} has changed since then.`);
  // Their lines may have moved.
  for (const file of changed) coverage.delete(file);
  return coverage;
}

async function examine(settings: Settings): Promise<Existing | { unusable: string }> {
  const { root } = settings;
  const provenance = loadProvenance(root);
  const present = LCOV_FILES.filter((file) => fs.existsSync(path.join(root, file)));
  const file = present.find((each) => each === provenance?.file) ?? present[0];
  if (!file) return { unusable: `there is no ${ANY_LCOV_FILE}` };

  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const coverage = provenance?.digest === digestOf(text) && parseLcov(text, provenance.root);
  if (!coverage) return { unusable: `${file} is of unknown origin` };
  const profile = profileOf(settings, settings.coverageCommand ?? provenance.command);
  const difference = Object.keys(profile).find((key) => profile[key] !== provenance.profile[key]);
  if (difference) return { unusable: `${file} is from another test profile, with ${difference}` };

  const inputs = await inputsOf(settings, file);
  const changed = Object.keys({ ...inputs, ...provenance.inputs }).filter(
    (input) => inputs[input] !== provenance.inputs[input],
  );
  return { provenance, coverage, changed };
}

/** The old files are taken away first, so that whatever is there afterwards is new. */
async function regenerate(settings: Settings, signal: AbortSignal): Promise<LineCoverage> {
  const [root, command] = [settings.root, settings.coverageCommand!];
  const profile = profileOf(settings, command);
  const putBack = LCOV_FILES.map((file) => takeAway(path.join(root, file)));
  let made: string | undefined;
  try {
    const run = await runFresh(shellCommand(command, root), signal);
    if (run.outcome !== 'passed') throw new UserError(`The coverage command failed:\n${tailOf(run)}`);
    const file = LCOV_FILES.find((each) => fs.existsSync(path.join(root, each)));
    if (!file) throw new UserError(`The coverage command wrote no ${ANY_LCOV_FILE}. Have it write LCOV there.`);
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const coverage = parseLcov(text, root);
    if (!coverage) throw new UserError(`The coverage command wrote a ${file} that is empty, cut short or not LCOV.`);

    const inputs = await inputsOf(settings, file);
    saveProvenance({ file, digest: digestOf(text), madeAt: new Date().toISOString(), root, command, profile, inputs });
    made = file;
    return coverage;
  } finally {
    for (const [index, file] of LCOV_FILES.entries()) if (file !== made) putBack[index]!();
  }
}

/** Gives the way back. The content is held in memory, since coverage tools empty their folder. */
function takeAway(file: string): () => void {
  if (!fs.existsSync(file)) return () => fs.rmSync(file, { force: true });
  const [content, { atime, mtime }] = [fs.readFileSync(file), fs.statSync(file)];
  fs.rmSync(file);
  return () => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    fs.utimesSync(file, atime, mtime);
  };
}
