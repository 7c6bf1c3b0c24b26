// The project itself in the place of a copy, for tests that cannot run anywhere else. Nothing of the user's is lost:
// each original is on disk before its file changes, and whatever has to be overwritten is first moved aside.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../errors.ts';
import { NOT_COPIED, type Workplace } from './copy.ts';
import { type Release, tryLock } from './lock.ts';
import { remove, syncFolder } from './sync.ts';

const FOLDER = '.allele/out';
const JOURNAL = `${FOLDER}/in-place.json`;
const SET_ASIDE = `${FOLDER}/set-aside`;

/** By file: its own bytes in base 64, and the hash of what Allele has written there. */
type Journal = Record<string, { original: string; written: string }>;
type Notify = (text: string) => void;

const hashOf = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex');

export class InPlace implements Workplace {
  readonly root: string;
  readonly isCopy = false;
  readonly #saved: string;
  readonly #notify: Notify;
  readonly #release: Release;
  readonly #journal: Journal = {};

  private constructor(root: string, saved: string, notify: Notify, release: Release) {
    [this.root, this.#saved, this.#notify, this.#release] = [root, saved, notify, release];
  }

  /** `saved` is a scratch folder. */
  static async open(root: string, saved: string, notify: Notify): Promise<InPlace> {
    fs.mkdirSync(path.join(root, FOLDER), { recursive: true });
    fs.writeFileSync(path.join(root, FOLDER, '.gitignore'), '*\n');
    return new InPlace(root, saved, notify, await claim(root));
  }

  sync(texts: ReadonlyMap<string, string>): void {
    putBack(this.root, this.#journal, this.#notify);
    for (const [file, text] of texts) {
      this.#journal[file] = { original: fs.readFileSync(path.join(this.root, file), 'base64'), written: hashOf(text) };
    }
    const journal = path.join(this.root, JOURNAL);
    fs.writeFileSync(`${journal}.new`, JSON.stringify({ version: 1, files: this.#journal }), { flush: true });
    fs.renameSync(`${journal}.new`, journal);
    for (const [file, text] of texts) fs.writeFileSync(path.join(this.root, file), text);
  }

  save(): () => void {
    syncFolder(this.root, this.#saved, { skips: (_, name) => NOT_COPIED.has(name) });
    const discard = (entry: string): void => {
      const aside = setAside(this.root, path.relative(this.root, entry));
      fs.renameSync(entry, aside);
    };
    return () => syncFolder(this.#saved, this.root, { keepsStrays: true, discard });
  }

  close(): void {
    putBack(this.root, this.#journal, this.#notify);
    remove(path.join(this.root, JOURNAL));
    if (fs.existsSync(path.join(this.root, SET_ASIDE))) {
      this.#notify(
        `Files that changed during a run in place were put back. Their changed versions are in ${SET_ASIDE}.`,
      );
    }
    this.#release();
  }
}

/** Puts back the files of a run in place that was killed. To call before any source is read. */
export async function recoverInPlace(root: string, notify: Notify): Promise<void> {
  const journal = path.join(root, JOURNAL);
  if (!fs.existsSync(journal)) return;
  const release = await claim(root);
  const { files } = JSON.parse(fs.readFileSync(journal, 'utf8')) as { files: Journal };
  putBack(root, files, notify);
  remove(journal);
  release();
  notify('A run in place was killed. Its source files are as they were again; if the project has a build, run it.');
}

async function claim(root: string): Promise<Release> {
  const release = await tryLock(path.join(root, `${JOURNAL}.lock`));
  if (!release) throw new UserError('Another run of Allele is changing this project in place. Wait for it to end.');
  return release;
}

function putBack(root: string, journal: Journal, notify: Notify): void {
  for (const [file, { original, written }] of Object.entries(journal)) {
    const target = path.join(root, file);
    const bytes = Buffer.from(original, 'base64');
    const present = fs.existsSync(target) ? fs.readFileSync(target) : undefined;
    // An empty file is one that Allele was killed in the middle of writing.
    if (present && (present.length === 0 || written === hashOf(present))) fs.writeFileSync(target, bytes);
    else if (!present?.equals(bytes)) {
      const aside = setAside(root, file);
      fs.writeFileSync(aside, bytes);
      notify(
        `${file} was changed by someone else, and is left alone. Its text from before the run is in ${path.relative(root, aside)}.`,
      );
    }
    delete journal[file];
  }
}

/** A path that nothing has yet, for one version of a file. */
function setAside(root: string, file: string): string {
  for (let version = 1; ; version++) {
    const aside = path.join(root, SET_ASIDE, `${file}.${version}`);
    fs.mkdirSync(path.dirname(aside), { recursive: true });
    if (!fs.existsSync(aside)) return aside;
  }
}
