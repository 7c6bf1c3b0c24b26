// A session whose workers are JVMs. Each runs a main class that hands its harness to `allele.runtime.Worker.serve`.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { start, type Started } from '../../engine/processes.ts';
import type { Command, Place, Session, Unit, Worker } from '../../engine/runner.ts';
import { variables } from '../../engine/variables.ts';
import type { Jdk } from '../../jvm/jdk.ts';
import { AGENT_JAR, runtimeClasses } from '../../jvm/own-classes.ts';
import { attendWorker } from '../worker-line.ts';

type Unavailable = { unavailable: string };

export interface JvmSuite extends Pick<Session, 'units' | 'testFiles' | 'isolated'> {
  jdk: Jdk;
  /** What follows `java`: options, the class path and the main class. The runtime is added to the boot class path. */
  launch(unit: Unit): Pick<Command, 'args' | 'cwd' | 'env'>;
}

export async function openJvmSession(place: Place, suite: JvmSuite): Promise<Session | Unavailable> {
  const { jdk, units, testFiles, isolated } = suite;
  if (!jdk.javac) return { unavailable: `the Java in ${jdk.home} has no compiler, which Allele's workers need` };
  const runtime = await runtimeClasses(jdk);
  const awaited = new Map<string, (socket: net.Socket) => void>();
  const programs = new Set<Started>();

  // Java 8 has no local sockets, and anyone on the machine can reach a port. So a worker first says its secret.
  const server = net.createServer({ noDelay: true }, (socket) => {
    socket.on('error', () => {});
    socket.once('data', (secret) => (awaited.get(secret.toString().trim()) ?? (() => socket.destroy()))(socket));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const own = [
    `-Xbootclasspath/a:${runtime}`,
    `-javaagent:${path.join(runtime, AGENT_JAR)}`,
    `-Dallele.port=${(server.address() as net.AddressInfo).port}`,
  ];

  function startWorker(unit: Unit): Promise<Worker | Unavailable> {
    const secret = randomUUID();
    const { args, cwd, env } = suite.launch(unit);
    const program = start(
      { program: jdk.java, args: [...own, ...args], cwd, env: { ...env, ...place.env, [variables.worker]: secret } },
      { signal: place.signal },
    );
    programs.add(program);
    return new Promise((resolve) => {
      awaited.set(secret, (socket) => {
        awaited.delete(secret);
        attendWorker(socket, place.temp, (_, worker) => resolve({ ...worker, stop: program.kill }));
        // Java 8 cannot ask for its process id, so the worker is given its greeting to say.
        socket.write(`${JSON.stringify({ hello: unit.id, pid: program.child.pid })}\n`);
      });
      void program.ended.then(() => {
        programs.delete(program);
        awaited.delete(secret);
        resolve({ unavailable: program.output().trim() || 'the JVM ended' });
      });
    });
  }

  async function close(): Promise<void> {
    server.close();
    for (const program of programs) program.kill();
    await Promise.all([...programs].map(({ ended }) => ended));
  }
  return { units, testFiles, isolated, startWorker, close };
}
