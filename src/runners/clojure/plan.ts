// Finds how a project runs the tests of its Clojure and ClojureScript sources.
import type { Settings } from '../../config/settings.ts';
import type { Runner } from '../../engine/runner.ts';
import { UserError } from '../../errors.ts';
import { shellCommand } from '../command/command.ts';
import { DEPS } from './aliases.ts';
import { namesTests, suiteOfDeps } from './deps.ts';
import { launchOfCommand } from './given-command.ts';
import { PROJECT, suiteOfLeiningen } from './leiningen.ts';
import { BB, suiteOfBabashka, suiteOfClojureScript, testTaskOf } from './other-platforms.ts';
import { runnerOf } from './runner.ts';
import { hasFile, type Request, type Suite } from './suite.ts';
import { SKIP_IN_KAOCHA } from './test-code.ts';

export function clojureRunners(settings: Settings, mutated: readonly string[]): Runner[] {
  const { root, runner, testCommand } = settings;
  const suites = testCommand === undefined ? ownSuites(settings, mutated) : [givenSuite(settings, testCommand)];
  return suites.map((suite) => runnerOf(root, runner === 'command' ? { ...suite, launch: undefined } : suite));
}

function givenSuite(request: Request, line: string): Suite {
  return { name: `"${line}"`, command: (copy) => shellCommand(line, copy), launch: launchOfCommand(request, line) };
}

/** Portable files go through the tests of the JVM or of Babashka, where the project has any. */
function ownSuites(request: Request, mutated: readonly string[]): Suite[] {
  const isScript = (file: string): boolean => file.endsWith('.cljs');
  const host = mutated.every(isScript) ? undefined : hostSuite(request);
  const script = mutated.some(isScript) || !host ? suiteOfClojureScript(request) : undefined;
  if (
    !host &&
    !script &&
    ![DEPS, PROJECT, BB, 'nbb.edn', 'shadow-cljs.edn'].some((file) => hasFile(request.root, file))
  ) {
    throw new UserError(
      `${request.root} has no ${DEPS}, ${PROJECT} or ${BB} to show how its tests run. Give --test-command.`,
    );
  }
  return [host, script].filter((suite) => suite !== undefined);
}

function hostSuite(request: Request): Suite | undefined {
  const has = (file: string): boolean => hasFile(request.root, file);
  if (has('bin/kaocha') && request.runner === undefined) {
    const line = ['bin/kaocha', ...SKIP_IN_KAOCHA, ...(request.runnerArgs ?? [])].join(' ');
    return { name: 'Kaocha', command: (copy) => shellCommand(line, copy) };
  }
  // A deps.edn that says nothing of tests is often there only for the project's users.
  const leadsToTests = has(DEPS) && (namesTests(request) || !(has(PROJECT) || testTaskOf(request.root)));
  return (
    (leadsToTests ? suiteOfDeps(request) : undefined) ??
    (has(PROJECT) ? suiteOfLeiningen(request) : undefined) ??
    (has(BB) ? suiteOfBabashka(request) : undefined)
  );
}
