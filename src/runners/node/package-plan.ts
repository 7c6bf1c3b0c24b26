// Reads from one package's scripts how it builds and runs its tests.
import fs from 'node:fs';
import { readManifest } from '../../config/manifest.ts';
import type { Runner, TestPlan } from '../../engine/runner.ts';
import { commandRunner, shellCommand } from '../command/command.ts';
import { frameworks } from '../frameworks.ts';
import { argumentsOf, type Framework, frameworkRunner } from './framework.ts';
import type { Overrides } from './overrides.ts';
import { lineOf, purposeOf } from './steps.ts';
import { type Step, stepsOf } from './test-script.ts';

export interface ScriptCall extends Overrides {
  script: string;
  /** Added to its last step. */
  args?: readonly string[];
  env?: Step['env'];
  /** By position in `testSteps`: the steps that the caller sees to, and whether they test. */
  elsewhere?: readonly ('test' | 'gate' | undefined)[];
}

/** The steps of a script and of the one that npm runs before it. Gives nothing where they need a real shell. */
export function testSteps(
  root: string,
  { script, args = [], env }: ScriptCall = { script: 'test' },
): Step[] | undefined {
  const { scripts = {} } = readManifest(root);
  if (scripts[script]?.includes('no test specified') ?? true) return [];
  const steps = stepsOf(scripts, script);
  steps?.at(-1)?.words.push(...args);
  const all = steps && [...(stepsOf(scripts, `pre${script}`) ?? []), ...steps];
  return all?.map((step) => ({ ...step, env: { ...env, ...step.env } }));
}

/** A script that builds, with those that npm runs around it, and without its gates. */
export function buildsOfScript(root: string, script: string): TestPlan['builds'] {
  const { scripts = {} } = readManifest(root);
  const lines = [`pre${script}`, script, `post${script}`]
    .filter((name) => script in scripts && name in scripts)
    .flatMap(
      (name) =>
        stepsOf(scripts, name)
          // A script named for types may write the declarations that other packages are built against.
          ?.filter((step) => purposeOf({ ...step, scripts: [] }, false, root) !== 'gate')
          .map((step) => ({ line: lineOf(step), env: step.env })) ?? [{ line: scripts[name]!, env: {} }],
    );
  return (copy) => lines.map(({ line, env }) => shellCommand(line, copy, env));
}

/** `wanted` is a framework's name, or `command` for the slow path whatever the framework. */
export function planOfPackage(root: string, wanted?: string, call: ScriptCall = { script: 'test' }): TestPlan {
  const { scripts = {}, dependencies, devDependencies } = readManifest(root);
  const steps = testSteps(root, call);
  const named = frameworks.find(({ name }) => name === wanted);
  const elsewhere = (step: Step) => call.elsewhere?.[steps!.indexOf(step)];

  const relevant = (steps ?? []).filter((step) => (elsewhere(step) ?? purposeOf(step, true, root)) !== 'gate');
  const isLast = (step: Step): boolean => step === relevant.at(-1) && step.scripts[0] === call.script;
  const isTest = (step: Step): boolean =>
    frameworkOf(step) !== undefined || (elsewhere(step) ?? purposeOf(step, isLast(step), root)) === 'test';
  const tests = relevant.filter(isTest);
  const buildSteps = relevant
    .slice(0, tests.length > 0 ? relevant.indexOf(tests.at(-1)!) : undefined)
    .filter((step) => !isTest(step));
  const builds: TestPlan['builds'] = (copy) => buildSteps.map((step) => shellCommand(lineOf(step), copy, step.env));

  const runnerOf = (step: Step): Runner => {
    const framework = wanted === 'command' ? undefined : frameworkOf(step);
    if (!framework) return commandRunner(lineOf(step), step.env);
    return frameworkRunner(framework, root, { ...step, words: argumentsOf(framework, step)! }, call);
  };
  const runners = tests.filter((step) => !elsewhere(step) && (!named || frameworkOf(step) === named)).map(runnerOf);
  if (runners.length > 0 || tests.some(elsewhere)) return { runners, builds };
  if (!steps && !named) {
    const line = `${scripts[call.script]} ${lineOf({ words: [...(call.args ?? [])] })}`.trim();
    return { runners: [commandRunner(line, call.env)], builds: buildsOfScript(root, `pre${call.script}`) };
  }

  const files = fs.readdirSync(root);
  const isUsed = ({ name }: Framework): boolean =>
    name in { ...dependencies, ...devDependencies } || files.some((file) => file.startsWith(`${name}.config.`));
  const used = named ?? frameworks.find(isUsed);
  return { runners: used ? [frameworkRunner(used, root, { words: [], env: {}, scripts: [] }, call)] : [], builds };
}

function frameworkOf(step: Step): Framework | undefined {
  const isPiped = step.words.some((word) => typeof word !== 'string' && word.glob.startsWith('|'));
  return isPiped ? undefined : frameworks.find((framework) => argumentsOf(framework, step));
}
