// A lock between processes that the system releases when its holder dies, however that happens.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export type Release = () => void;

/** The flag with which macOS and the BSDs lock a file as they open it. */
const O_EXLOCK = 0x20;

/** `file` names the lock; its folder must exist. Gives nothing if the lock is held. */
export async function tryLock(file: string): Promise<Release | undefined> {
  if (process.platform !== 'linux' && process.platform !== 'win32') return tryFileLock(file);
  const name = `allele-${createHash('sha1').update(file).digest('hex')}`;
  const server = net.createServer((socket) => socket.destroy()).unref();
  return new Promise((resolve, reject) => {
    server.on('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(undefined) : reject(error),
    );
    server.listen(process.platform === 'linux' ? `\0${name}` : `\\\\.\\pipe\\${name}`, () =>
      resolve(() => server.close()),
    );
  });
}

function tryFileLock(file: string): Release | undefined {
  try {
    const descriptor = fs.openSync(file, fs.constants.O_CREAT | fs.constants.O_NONBLOCK | O_EXLOCK);
    return () => fs.closeSync(descriptor);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EAGAIN') return undefined;
    throw error;
  }
}

export async function lock(file: string, signal: AbortSignal): Promise<Release> {
  for (;;) {
    const release = await tryLock(file);
    if (release) return release;
    await sleep(5, undefined, { signal });
  }
}
