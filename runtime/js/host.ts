// The process in which a runner's main part lives: it reads the project's settings, and starts workers on request.
import type { Session } from '../../src/engine/runner.ts';
import type { HostMessage, HostRequest, Listing } from '../../src/runners/node/host-protocol.ts';
import { variables } from './environment.ts';
import { areOnlyTestsOwn, noteFurtherReads } from './host-files.ts';

export interface Host extends Listing, Pick<Session, 'compileError'> {
  /** Starts a process with `env`, which then calls `serve`. Settles when that process has ended. */
  runWorker(unit: string, env: Record<string, string>): Promise<unknown>;
  /**
   * Forgets these edited files, none of which holds settings, or says that it cannot. A host lacks this if it has run
   * a global set-up, which may have made anything of any file.
   */
  forgetEdited?: ((files: readonly string[]) => boolean | Promise<boolean>) | undefined;
  /** Runs the project's global teardown. */
  close(): Promise<unknown>;
}

const send = (message: HostMessage): void => void process.send!(message);

function reasonOf(error: unknown): string {
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return cause instanceof Error ? cause.message : String(cause);
}

async function refresh(host: Host, edited: readonly string[]): Promise<boolean> {
  return (await areOnlyTestsOwn(edited)) && host.forgetEdited!(edited);
}

/** `open` gets the runner's own arguments, and throws where the fast path cannot be used. */
export async function runHost(open: (args: string[]) => Promise<Host>): Promise<void> {
  const [address, ...args] = process.argv.splice(2);
  const exit = process.exit.bind(process);
  process.on('disconnect', () => exit());
  let host: Host;
  try {
    host = await open(args);
  } catch (error) {
    return send({ unavailable: reasonOf(error) });
  }
  if (host.forgetEdited) noteFurtherReads();
  const { units, testFiles, isolated } = host;
  send({
    listing: { units, testFiles, isolated },
    compiles: host.compileError !== undefined,
    refreshes: host.forgetEdited !== undefined,
  });

  process.on('message', async (request: HostRequest) => {
    if ('close' in request) return void host.close().finally(exit);
    if ('refresh' in request) return send({ refreshed: await refresh(host, request.refresh).catch(() => false) });
    if ('compile' in request)
      return send({ compiled: { error: await host.compileError!(request.compile, request.text) } });
    const reason = await host
      .runWorker(request.start, { [variables.worker]: address! })
      .then(() => 'it ended', reasonOf);
    send({ ended: request.ticket, reason });
  });
}
