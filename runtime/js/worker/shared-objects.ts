// Undoes what tests did to the objects that outlive a module: globals, prototypes, Node's modules, the process.
import { createRequire, syncBuiltinESMExports } from 'node:module';

type Key = string | symbol;
type Owner = Record<Key, unknown>;

interface Property {
  key: Key;
  descriptor: PropertyDescriptor;
  /** Whether the property may be read. A getter could load half of Node, so most are compared by identity. */
  readable: boolean;
  value: unknown;
}

/** The state of the shared objects at one moment. Calling it goes back there. */
export type Restore = () => void;

const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, set } = Reflect;
const { is } = Object;

const BUILT_INS = `Array BigInt Boolean Date Error Function Intl JSON Map Math Number Object Promise Reflect RegExp Set
  String Symbol Uint8Array WeakMap console`.split(/\s+/);
const NODE_MODULES = 'child_process events fs fs/promises module net os path timers url util'.split(' ');
/** Those that cost too much to load in advance. */
const LAZY_NODE_MODULES = 'crypto dns http https'.split(' ');
/** Settings that hide behind a getter. */
const SETTINGS = new Set<Key>(['defaultMaxListeners', 'captureRejections', 'exitCode', 'globalAgent']);

const load = createRequire(import.meta.url);

/** The global object of a realm, with its built-in objects and their prototypes. */
export function builtInsOf(realm: object): object[] {
  const objects = BUILT_INS.map((name) => (realm as Owner)[name] as { prototype?: object });
  return [realm, ...objects, ...objects.flatMap(({ prototype }) => (prototype ? [prototype] : []))];
}

/** What all realms of the process share. */
export function nodeObjects(): object[] {
  const modules = NODE_MODULES.map((name) => load(`node:${name}`) as object);
  return [process, process.stdout, process.stderr, Buffer, load('node:events').prototype, ...modules];
}

function propertiesOf(owner: object): Property[] {
  return ownKeys(owner).map((key) => {
    const descriptor = getOwnPropertyDescriptor(owner, key)!;
    const readable = 'value' in descriptor || SETTINGS.has(key);
    return { key, descriptor, readable, value: readable ? (owner as Owner)[key] : undefined };
  });
}

let lapses = 0;

/** How often a property could not be put back, because the tests had made it permanent. */
export function lapsesSoFar(): number {
  return lapses;
}

/** Says whether anything had changed. */
function restoreProperties(owner: object, properties: readonly Property[]): boolean {
  let changed = false;
  for (let index = 0; index < properties.length; index++) {
    const { key, descriptor, readable, value } = properties[index]!;
    if (readable ? is((owner as Owner)[key], value) : getOwnPropertyDescriptor(owner, key)?.get === descriptor.get) {
      continue;
    }
    if (!defineProperty(owner, key, descriptor)) lapses++;
    if (readable && descriptor.set) set(owner, key, value);
    changed = true;
  }
  const keys = ownKeys(owner);
  if (keys.length === properties.length) return changed;
  for (const key of keys)
    if (!properties.some((property) => property.key === key) && !deleteProperty(owner, key)) lapses++;
  return true;
}

export function saveObjects(objects: readonly object[]): Restore {
  const saved = objects.map((owner) => ({ owner, properties: propertiesOf(owner) }));
  return () => {
    let changed = false;
    for (let index = 0; index < saved.length; index++) {
      changed = restoreProperties(saved[index]!.owner, saved[index]!.properties) || changed;
    }
    if (changed && objects.includes(process)) syncBuiltinESMExports();
  };
}

export function saveVariables(env: NodeJS.ProcessEnv): Restore {
  const saved = { ...env };
  return () => {
    for (const name of Object.keys(env)) if (!(name in saved)) delete env[name];
    for (const name in saved) if (env[name] !== saved[name]) env[name] = saved[name];
  };
}

export function saveProcess(): Restore {
  const folder = process.cwd();
  const argv = [...process.argv];
  const emitter: NodeJS.EventEmitter = process;
  const listeners = new Map(emitter.eventNames().map((event) => [event, emitter.rawListeners(event)]));
  const restoreVariables = saveVariables(process.env);
  return () => {
    restoreVariables();
    if (process.cwd() !== folder) process.chdir(folder);
    process.argv.splice(0, Infinity, ...argv);
    for (const event of new Set([...emitter.eventNames(), ...listeners.keys()])) {
      const [before, current] = [listeners.get(event) ?? [], emitter.rawListeners(event)];
      for (const listener of current) if (!before.includes(listener)) emitter.off(event, listener as () => void);
      for (const listener of before) if (!current.includes(listener)) emitter.on(event, listener as () => void);
    }
  };
}

const lazyModules = new Map<string, Restore>();

/** To call before the tests get one of Node's modules. */
export function saveNodeModule(specifier: string): void {
  const name = specifier.replace(/^node:/, '');
  if (!LAZY_NODE_MODULES.includes(name) || lazyModules.has(name)) return;
  lazyModules.set(name, () => {});
  lazyModules.set(name, saveObjects([load(`node:${name}`)]));
}

export function restoreNodeModules(): void {
  for (const restore of lazyModules.values()) restore();
}
