// Makes Node's own loaders forget the project's modules, and the dependencies too when asked.
import Module from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Reset } from '../../../src/engine/trial.ts';
import { noteLoaded } from './inputs.ts';
import { saveNodeModule } from './shared-objects.ts';

const loader = Module as unknown as {
  prototype: { load(file: string): unknown };
  _cache: Record<string, NodeJS.Module | undefined>;
  _load(request: string, parent: unknown, ...rest: unknown[]): unknown;
  _resolveFilename(request: string, parent: unknown): string;
};

/** Node never forgets an ES module. A new query on its address makes it a new module. */
const versions = { latest: 0, project: 0, dependency: 0 };
/** Single files that were forgotten after the rest of the project, by address. */
const fileVersions = new Map<string, number>();
/** What loaded before the first trial belongs to the runner, and stays. */
const runnersUrls = new Set<string>();
let runnersFiles: Set<string> | undefined;
let runnersPackages = /$^/;
let importedDependency = false;
let importedSinceReset = false;

export function isDependency(file: string): boolean {
  return /[\\/]node_modules[\\/]/.test(file);
}

export function watchLoaders(): void {
  const load = loader._load;
  loader._load = function (request, parent, ...rest) {
    saveNodeModule(request);
    const waiting = importedSinceReset && parent ? waitingForEvaluation(request, parent) : undefined;
    return waiting ? load.call(this, waiting, undefined, ...rest) : load.call(this, request, parent, ...rest);
  };
  const loadFile = loader.prototype.load;
  loader.prototype.load = function (file) {
    if (!runnersPackages.test(file)) noteLoaded(file);
    return loadFile.call(this, file);
  };
  Module.registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      if (resolved.url.startsWith('node:')) saveNodeModule(resolved.url);
      const isImport = resolved.url.startsWith('file:') && !new Set(context.conditions).has('require');
      return isImport ? { ...resolved, url: versioned(resolved.url) } : resolved;
    },
  });
}

/**
 * An `import` of CommonJS puts empty modules in the cache, to be evaluated later. Where a parent has asked for that
 * file before, Node takes a short cut and hands out the empty one. Asking with no parent avoids the short cut.
 */
function waitingForEvaluation(request: string, parent: unknown): string | undefined {
  try {
    const file = loader._resolveFilename(request, parent);
    return loader._cache[file]?.loaded === false ? file : undefined;
  } catch {
    return undefined;
  }
}

function versioned(url: string): string {
  if (!runnersPackages.test(url)) noteLoaded(url);
  if (!runnersFiles) runnersUrls.add(url);
  if (runnersUrls.has(url) || runnersPackages.test(url) || /[?&]allele=/.test(url)) return url;
  importedDependency ||= isDependency(url);
  importedSinceReset = versions.latest > 0;
  const version = isDependency(url) ? versions.dependency : (fileVersions.get(url) ?? versions.project);
  return version === 0 ? url : url.replace(/(#|$)/, `${url.includes('?') ? '&' : '?'}allele=${version}$1`);
}

/** From here on, what loads is the tests', unless its path matches `packages`. */
export function keepLoadedModules(packages: RegExp): void {
  runnersFiles = new Set(Object.keys(loader._cache));
  runnersPackages = packages;
}

export function isRunnersFile(file: string): boolean {
  return !runnersFiles || runnersFiles.has(file) || runnersPackages.test(file);
}

function filesOfTests(): string[] {
  return Object.keys(loader._cache).filter((file) => !isRunnersFile(file));
}

export function holdsDependencies(): boolean {
  return importedDependency || filesOfTests().some(isDependency);
}

export function forgetModules(reset: Exclude<Reset, 'tests'>): void {
  versions.project = ++versions.latest;
  fileVersions.clear();
  importedSinceReset = false;
  if (reset === 'all') [versions.dependency, importedDependency] = [versions.dependency + 1, false];
  // Most native add-ons refuse to load twice.
  dropFromCache(filesOfTests().filter((file) => (reset === 'all' || !isDependency(file)) && !file.endsWith('.node')));
}

/** Forgets these files, and keeps what they have loaded. */
export function forgetFiles(files: readonly string[]): void {
  versions.latest++;
  for (const file of files) fileVersions.set(pathToFileURL(file).href, versions.latest);
  dropFromCache(files);
}

function dropFromCache(files: readonly string[]): void {
  const dropped = new Set(files.map((file) => loader._cache[file]));
  for (const file of files) delete loader._cache[file];
  for (const parent of new Set([...dropped].map((module) => module?.parent))) {
    if (parent && !dropped.has(parent)) parent.children = parent.children.filter((child) => !dropped.has(child));
  }
}
