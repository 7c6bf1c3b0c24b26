// Makes `require` fit for a loop: a module is compiled once however often it runs, and an ES module runs anew.
// This touches the insides of Node's CommonJS loader. Tested with Node 26.
import fs from 'node:fs';
import Module, { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { realNow } from '../worker/clock.ts';
import { isRunnersFile } from '../worker/node-modules.ts';

type Evaluate = (module: NodeJS.Module) => unknown;
type Handler = (module: NodeJS.Module, file: string) => unknown;
type Compile = (this: NodeJS.Module, source: string, file: string, format?: string) => unknown;

export const loader = Module as unknown as {
  new (id: string): NodeJS.Module;
  prototype: { _compile: Compile };
  wrapper: string[];
  _extensions: Record<string, Handler>;
  _load(request: string, parent: null, isMain: boolean): unknown;
  _resolveFilename(request: string, parent?: NodeJS.Module, isMain?: boolean, options?: object): string;
};

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
/** A call of `import()` on a line that is no comment. */
const DYNAMIC_IMPORT = /^(?!\s*(?:\*|\/[/*])).*\bimport\s*\(/m;

const { statSync } = fs;
const nodeCompile = loader.prototype._compile;
const usualWrapper = loader.wrapper.join();
const compiled = new Map<string, { source: string; evaluate: Evaluate }>();
/** For each handler of an extension, what it has made of each file. */
const handled: Map<string, Evaluate | undefined>[] = [];
/** A file that has changed since may have been written by the tests. */
let settledAt = performance.timeOrigin;
let facades = 0;

/**
 * Call once the loaders are in place. `hasLoadHooks` says whether a file may load as another text than it did before,
 * though it is unchanged.
 */
export function keepCompiledModules(hasLoadHooks: () => boolean): void {
  loader.prototype._compile = function (source, file, format) {
    if (isRunnersFile(file) || loader.wrapper.join() !== usualWrapper) {
      return nodeCompile.call(this, source, file, format);
    }
    if (compiled.get(file)?.source !== source) {
      const evaluate = compile(source, file, format);
      compiled.set(file, { source, evaluate });
    }
    return compiled.get(file)!.evaluate(this);
  };
  for (const [extension, handler] of Object.entries(loader._extensions)) {
    if (extension === '.json' || extension === '.node') continue;
    const { enumerable } = Object.getOwnPropertyDescriptor(loader._extensions, extension)!;
    const value = skippingTransforms(handler, hasLoadHooks);
    Reflect.defineProperty(loader._extensions, extension, { value, enumerable });
  }
  keepResolutions();
}

export function forgetTransforms(): void {
  for (const known of handled) known.clear();
  settledAt = performance.timeOrigin + realNow();
}

/** Spares reading and transforming a file again, unless the tests may have changed it or how it is compiled. */
function skippingTransforms(handler: Handler, hasLoadHooks: () => boolean): Handler {
  const known = new Map<string, Evaluate | undefined>();
  handled.push(known);
  return (module, file) => {
    const isPlain =
      !Object.hasOwn(module, '_compile') &&
      !hasLoadHooks() &&
      (statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) < settledAt;
    const evaluate = isPlain ? known.get(file) : undefined;
    if (evaluate) return evaluate(module);
    handler(module, file);
    if (isPlain) known.set(file, compiled.get(file)?.evaluate);
  };
}

function keepResolutions(): void {
  const resolve = loader._resolveFilename;
  const known = new Map<string, string>();
  loader._resolveFilename = function (request, parent, isMain, options) {
    if (options || !parent?.filename) return resolve.call(this, request, parent, isMain, options);
    const key = `${parent.filename}\0${request}`;
    if (!known.has(key)) known.set(key, resolve.call(this, request, parent, isMain));
    return known.get(key)!;
  };
}

function compile(source: string, file: string, format: string | undefined): Evaluate {
  const byNode: Evaluate = (module) => nodeCompile.call(module, source, file, format);
  const isTyped = format?.endsWith('typescript') === true;
  const wrapper = format?.startsWith('module')
    ? undefined
    : wrapperFor(isTyped ? Module.stripTypeScriptTypes(source) : source, file);
  if (!wrapper) {
    const isEsModule = process.features.require_module && !format?.startsWith('commonjs');
    return isEsModule ? (module) => (module.exports = requireAnew(file)) : byNode;
  }
  // Only what Node compiles itself can call `import()`.
  if (source.includes('import') && DYNAMIC_IMPORT.test(source)) return byNode;
  const { resolve, extensions, cache } = createRequire(file);
  const folder = path.dirname(file);
  return (module) => {
    const require = (id: string): unknown => module.require(id);
    Object.assign(require, { resolve, extensions, cache, main: process.mainModule });
    return wrapper.call(module.exports, module.exports, require, module, file, folder);
  };
}

/** Gives nothing for a text that is no CommonJS. */
function wrapperFor(source: string, filename: string): Function | undefined {
  try {
    return vm.compileFunction(source, PARAMETERS, { filename });
  } catch {
    return undefined;
  }
}

/**
 * `require` asks for an ES module by its bare address, and so always gets the first instance. A module in between
 * imports it, which gets the current one.
 */
function requireAnew(file: string): unknown {
  const url = JSON.stringify(pathToFileURL(file).href);
  const through = (source: string): any => {
    const name = path.join(path.dirname(file), `.allele-${facades++}.mjs`);
    const facade = new loader(name);
    nodeCompile.call(facade, source, name, 'module');
    return facade.exports;
  };
  const { namespace } = through(`export * as namespace from ${url};`);
  if ('module.exports' in namespace) return namespace['module.exports'];
  if (!('default' in namespace) || '__esModule' in namespace) return namespace;
  return through(`export * from ${url}; export { default } from ${url}; export const __esModule = true;`);
}
