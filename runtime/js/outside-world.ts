// Sees the tests reach outside their process, before they do: files, sockets, child processes and threads.
import childProcess from 'node:child_process';
import dgram from 'node:dgram';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import workerThreads from 'node:worker_threads';
import { inherited } from './environment.ts';

type Callable = (...args: any[]) => any;
/** Hands over the way to end something that the tests opened. */
type Opened = (close: () => void) => void;

/** Calls `before` ahead of a method. It may change the arguments, or throw to prevent the call. */
function intercept(owner: object, name: string, before: (args: any[], self: any) => void): void {
  const methods = owner as Record<string, Callable | undefined>;
  const original = methods[name];
  if (!original) return;
  methods[name] = new Proxy(original, {
    apply(target, self, args) {
      before(args, self);
      return Reflect.apply(target, self, args);
    },
  });
}

/** For each function of `fs` that changes files, the arguments that name them. */
const changedArguments: Record<string, number[]> = {
  appendFile: [0],
  chmod: [0],
  chown: [0],
  copyFile: [1],
  cp: [1],
  link: [1],
  mkdir: [0],
  mkdtemp: [0],
  open: [0],
  rename: [0, 1],
  rm: [0],
  rmdir: [0],
  symlink: [1],
  truncate: [0],
  unlink: [0],
  utimes: [0],
  writeFile: [0],
};

function opensToWrite(flags: unknown): boolean {
  const { O_WRONLY, O_RDWR, O_CREAT } = fs.constants;
  if (typeof flags === 'number') return (flags & (O_WRONLY | O_RDWR | O_CREAT)) !== 0;
  return typeof flags === 'string' && /[wa+]/.test(flags);
}

export function watchFiles(changing: (file: string) => void): void {
  for (const [name, positions] of Object.entries(changedArguments)) {
    const before = (args: unknown[]): void => {
      if (name === 'open' && !opensToWrite(args[1])) return;
      for (const position of positions) {
        const file = pathIn(args[position]);
        if (file !== undefined) changing(file);
      }
    };
    interceptFs(name, before);
  }
  syncBuiltinESMExports();
}

const readers = {
  read: ['readFile', 'open', 'copyFile'],
  list: ['readdir', 'opendir'],
  probe: ['exists', 'stat', 'lstat', 'access'],
} as const;

export function watchReads(reading: (how: keyof typeof readers, file: string) => void): void {
  for (const [how, names] of Object.entries(readers) as [keyof typeof readers, readonly string[]][]) {
    const before = ([target]: unknown[]): void => {
      const file = pathIn(target);
      if (file !== undefined) reading(how, file);
    };
    for (const name of names) interceptFs(name, before);
  }
  syncBuiltinESMExports();
}

function interceptFs(name: string, before: (args: unknown[]) => void): void {
  intercept(fs, name, before);
  intercept(fs, `${name}Sync`, before);
  intercept(fs.promises, name, before);
}

/** Gives nothing for a file descriptor. */
function pathIn(argument: unknown): string | undefined {
  if (typeof argument === 'string' || Buffer.isBuffer(argument)) return path.resolve(String(argument));
  return (argument as URL | undefined)?.protocol === 'file:' ? fileURLToPath(String(argument)) : undefined;
}

/** The port or socket path in the arguments of `listen` or `connect`; nothing where the system is to choose. */
function addressIn([first]: unknown[]): string | undefined {
  const target = (Array.isArray(first) ? first[0] : first) as net.ListenOptions | string | number | undefined;
  const address = typeof target === 'object' ? (target?.port ?? target?.path) : target;
  return typeof address === 'function' || !address || address === '0' ? undefined : String(address);
}

/** `shared` hears of any address that a second run of the same tests would use too. */
export function watchNetwork({ shared, opened }: { shared: () => void; opened: Opened }): void {
  const servers = new Set<net.Server>();
  const isOwn = (port: string): boolean =>
    [...servers].some((server) => String((server.address() as net.AddressInfo | null)?.port) === port);

  intercept(net.Server.prototype, 'listen', (args, server: net.Server) => {
    if (addressIn(args) !== undefined) shared();
    servers.add(server);
    server.once('close', () => servers.delete(server));
    opened(() => server.close());
  });
  intercept(net.Socket.prototype, 'connect', (args, socket: net.Socket) => {
    if (!isOwn(addressIn(args) ?? '')) shared();
    opened(() => socket.destroy());
  });
}

export function watchSignalsAndDatagrams(sending: () => void): void {
  // Every `process.kill` ends here, that of Jest's copy of `process` too.
  intercept(process, '_kill', ([pid]) => void (pid === process.pid || sending()));
  intercept(dgram.Socket.prototype, 'send', sending);
}

/** Also passes Allele's variables on, since tests often give a child an environment of their own. */
export function watchProcesses({ starting, opened }: { starting: () => void; opened: Opened }): void {
  intercept(childProcess.ChildProcess.prototype, 'spawn', ([options], child: childProcess.ChildProcess) => {
    starting();
    const missing = Object.entries(inherited).filter(([name, value]) => {
      const isGiven = options.envPairs.some((pair: string) => pair.startsWith(`${name}=`));
      return value !== undefined && !isGiven;
    });
    options.envPairs.push(...missing.map((entry) => entry.join('=')));
    opened(() => child.kill('SIGKILL'));
  });

  const withVariables = <Options extends { env?: unknown }>(options: Options): Options =>
    typeof options?.env === 'object' ? { ...options, env: { ...inherited, ...options.env } } : options;
  for (const name of ['spawnSync', 'execSync', 'execFileSync']) {
    intercept(childProcess, name, (args) => {
      starting();
      args.forEach((argument, position) => (args[position] = withVariables(argument)));
    });
  }
  workerThreads.Worker = new Proxy(workerThreads.Worker, {
    construct(target, [file, options], newTarget) {
      starting();
      const thread: workerThreads.Worker = Reflect.construct(target, [file, withVariables(options)], newTarget);
      opened(() => void thread.terminate());
      return thread;
    },
  });
  syncBuiltinESMExports();
}
