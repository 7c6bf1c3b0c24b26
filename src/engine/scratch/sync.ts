// Makes one folder the same as another, touching only what differs.
import fs from 'node:fs';
import path from 'node:path';

export interface SyncRules {
  /** Text that takes the place of a file's own, by the original's absolute path. */
  texts?: ReadonlyMap<string, string>;
  /** Whether to leave an entry out of the copy. */
  skips?(original: string, name: string): boolean;
  /** Whether a folder's twin is only a link to it. */
  links?(original: string): boolean;
  /** Fills the twin of a `node_modules` folder. Without it, those are left as they are. */
  linkPackages?(original: string, twin: string): void;
  /** Where the twin of a link leads. Without it, to just what the link says. */
  linkTarget?(original: string): string;
  /** Whether what only the twin has may stay. */
  keepsStrays?: boolean;
  /** Takes away a twin that is about to be replaced. Without it, the twin is deleted. */
  discard?(twin: string): void;
}

export const PACKAGES = 'node_modules';

export function remove(entry: string): void {
  fs.rmSync(entry, { recursive: true, force: true });
}

export function entriesOf(folder: string): Map<string, fs.Dirent> {
  return new Map(fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry]));
}

export function ensureFolder(folder: string, discard = remove): void {
  const present = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (present?.isDirectory()) return;
  if (present) discard(folder);
  fs.mkdirSync(folder, { recursive: true });
}

export function ensureLink(link: string, target: string, present: fs.Dirent | undefined, discard = remove): void {
  if (present?.isSymbolicLink() && fs.readlinkSync(link) === target) return;
  if (present) discard(link);
  if (process.platform !== 'win32') return fs.symlinkSync(target, link);
  // Windows lets only administrators link to a file.
  const resolved = path.resolve(path.dirname(link), target);
  if (fs.statSync(resolved, { throwIfNoEntry: false })?.isFile()) fs.copyFileSync(resolved, link);
  else fs.symlinkSync(resolved, link, 'junction');
}

export function syncFolder(from: string, to: string, rules: SyncRules): void {
  ensureFolder(to, rules.discard);
  const present = entriesOf(to);
  for (const [name, entry] of entriesOf(from)) {
    const [original, twin] = [from + path.sep + name, to + path.sep + name];
    if (rules.skips?.(original, name)) continue;
    try {
      syncEntry(original, twin, entry, present.get(name), rules);
    } catch (error) {
      // What vanished meanwhile, or what the user may not read, the tests could not read either.
      const { code, path: at } = error as NodeJS.ErrnoException;
      if (at !== original || (code !== 'ENOENT' && code !== 'EACCES')) throw error;
    }
    present.delete(name);
  }
  if (rules.keepsStrays) return;
  // A runner keeps its caches in `node_modules`, even where the project has none.
  for (const name of present.keys()) if (name !== PACKAGES) remove(to + path.sep + name);
}

function syncEntry(
  original: string,
  twin: string,
  entry: fs.Dirent,
  present: fs.Dirent | undefined,
  rules: SyncRules,
): void {
  const text = rules.texts?.get(original);
  if (text !== undefined) writeText(original, twin, text, present);
  else if (entry.name === PACKAGES && !entry.isFile()) rules.linkPackages?.(original, twin);
  else if (entry.isDirectory() && rules.links?.(original)) ensureLink(twin, original, present);
  else if (entry.isDirectory()) syncFolder(original, twin, rules);
  else if (entry.isSymbolicLink())
    ensureLink(twin, rules.linkTarget?.(original) ?? fs.readlinkSync(original), present, rules.discard);
  else if (entry.isFile()) copyFile(original, twin, present, rules.discard);
}

function writeText(original: string, twin: string, text: string, present: fs.Dirent | undefined): void {
  if (present?.isFile() && fs.readFileSync(twin, 'utf8') === text) {
    // A build that goes by times must not take the project's own output for newer.
    return fs.utimesSync(twin, new Date(), new Date());
  }
  if (present) remove(twin);
  fs.writeFileSync(twin, text, { mode: fs.statSync(original).mode });
}

/** The twin takes the original's time, so a later change to either shows. It is never a hard link. */
function copyFile(original: string, twin: string, present: fs.Dirent | undefined, discard = remove): void {
  const source = fs.statSync(original);
  if (present?.isFile()) {
    const { size, mode, mtimeMs } = fs.statSync(twin);
    if (size === source.size && mode === source.mode && Math.abs(mtimeMs - source.mtimeMs) < 0.01) return;
  }
  if (present) discard(twin);
  fs.copyFileSync(original, twin, fs.constants.COPYFILE_FICLONE);
  fs.utimesSync(twin, source.atimeMs / 1000, source.mtimeMs / 1000);
}
