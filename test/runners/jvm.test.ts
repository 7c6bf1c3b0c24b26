// The JVM worker, driven directly, with a harness whose units each do one awkward thing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Session } from '../../src/engine/runner.ts';
import type { Trial } from '../../src/engine/trial.ts';
import { findJdk } from '../../src/jvm/jdk.ts';
import { runtimeClasses } from '../../src/jvm/own-classes.ts';
import { openJvmSession } from '../../src/runners/jvm/session.ts';
import { createProject } from '../project.ts';
import { needProgram } from '../system.ts';

const HARNESS = `import allele.runtime.*;
import java.nio.file.*;
public class Acts implements Harness {
  public static void main(String[] args) throws Exception {
    if (args.length > 0) System.exit(Switchboard.hit(2) ? 7 : 0);
    Worker.serve(new Acts());
  }
  public Reset reset(Trial trial) { return Reset.ALL; }
  public boolean holdsDependencies() { return false; }
  public void distrustProject() {}
  public boolean failsOnExit() { return true; }
  public void run(Trial trial, Tally tally) throws Exception {
    tally.begin(tally.add("Acts.java", "é " + trial.unit));
    switch (trial.unit) {
      case "hit":
        Meter.beginLoading(); Switchboard.hit(1); Meter.endLoading();
        if (Switchboard.hit(0)) tally.fail(0, "on");
        Switchboard.SAMES[0]++;
        break;
      case "hot":
        for (int turn = 0; turn < 1000; turn++) {
          if (--Switchboard.CREDIT[0] < 0) Switchboard.HIT.test(0);
          Switchboard.SAMES[0]++;
        }
        break;
      case "loop": while (true) try { Switchboard.turn(); } catch (Exception ignored) {}
      case "wait":
        java.util.concurrent.ForkJoinPool.commonPool().execute(() -> {});
        java.util.concurrent.Executors.newCachedThreadPool().execute(() -> {});
        Thread.currentThread().join(); break;
      case "exit": System.exit(0); break;
      case "read": Files.readAllBytes(Paths.get("Acts.java")); break;
      case "write": Files.write(Paths.get("written"), new byte[1]); break;
      case "port": new java.net.ServerSocket(20417, 1, java.net.InetAddress.getLoopbackAddress()).close(); break;
      case "child":
        String program = System.getProperty("java.home") + "/bin/java";
        Process child = new ProcessBuilder(program, "-cp", System.getProperty("java.class.path"), "Acts", "child").start();
        if (child.waitFor() != 0) tally.fail(0, "status " + child.exitValue());
    }
    tally.end(0);
  }
}`;

test('a JVM worker counts hits, stops hangs, guards resources and outlives an exit', async (context) => {
  needProgram(context, 'javac');
  const { root, scratch } = createProject({ 'Acts.java': HARNESS });
  const jdk = findJdk()!;
  const classPath = [root, await runtimeClasses(jdk)].join(path.delimiter);
  execFileSync(jdk.javac!, ['-encoding', 'UTF-8', '-cp', classPath, 'Acts.java'], { cwd: root });
  const env = { ALLELE_SLOTS: '3', ALLELE_COPY: root, ALLELE_NOTES: path.join(scratch, 'notes') };
  const session = (await openJvmSession(
    { copy: root, temp: scratch, env, signal: new AbortController().signal },
    { jdk, units: [], testFiles: [], isolated: true, launch: () => ({ args: ['-cp', classPath, 'Acts'], cwd: root }) },
  )) as Session;
  onTestFinished(() => session.close());
  async function startWorker() {
    const worker = await session.startWorker({ id: 'any', files: [], kind: 'any' });
    if ('unavailable' in worker) throw new Error(worker.unavailable);
    return (unit: string, more: Partial<Trial> = {}) =>
      worker.run({ unit, on: [], reset: 'all', may: [], ...more }, { silenceMs: 60_000, patienceMs: 60_000 });
  }

  const run = await startWorker();
  expect(await run('hit', { record: true })).toMatchObject({
    outcome: 'passed',
    tests: [{ file: 'Acts.java', name: 'é hit' }],
    spans: expect.arrayContaining([
      expect.objectContaining({ test: -1, recorded: expect.objectContaining({ reached: [1] }) }),
      expect.objectContaining({ test: 0, recorded: expect.objectContaining({ reached: [0], unchanged: [0] }) }),
    ]),
  });
  expect(await run('hit', { on: [0] })).toMatchObject({ outcome: 'failed', firstHits: { 0: 0 } });
  // Hits on credit are counted exactly, or there would not be as many as there are sames.
  expect(await run('hot', { record: true })).toMatchObject({
    spans: expect.arrayContaining([expect.objectContaining({ recorded: expect.objectContaining({ unchanged: [0] }) })]),
  });
  const limits = { ms: 20, slowTests: {}, outsideMs: 1000, steps: 0 };
  expect(await run('loop', { limits })).toMatchObject({ outcome: 'hung', failures: [{ test: 0 }] });
  expect(await run('read')).toMatchObject({ inputs: { read: [path.join(root, 'Acts.java')] } });
  expect(await run('write')).toEqual({ outcome: 'needs', resources: ['files'] });
  expect(fs.existsSync(path.join(root, 'written'))).toBe(false);
  expect(await run('write', { may: ['files'] })).toMatchObject({ outcome: 'passed', wrote: true });
  expect(await run('port')).toEqual({ outcome: 'needs', resources: ['network'] });
  expect(await run('child', { on: [2], may: ['files'] })).toMatchObject({
    failures: [{ message: 'status 7' }],
    firstHits: { 2: 0 },
    spawned: true,
  });
  expect(await run('exit')).toMatchObject({ failures: [{ test: 0, message: 'System.exit was called' }] });
  expect(await run('hit')).toEqual({ outcome: 'spent' });

  expect(await (await startWorker())('wait')).toMatchObject({ outcome: 'hung' });
});
