// Reads from one package's scripts how it builds and runs its tests.
import fs from 'node:fs';
import type { Runner, TestPlan } from '../../engine/runner.ts';
import { commandRunner, shellCommand } from '../command/command.ts';
import { frameworks } from '../frameworks.ts';
import { argumentsOf, type Framework, frameworkRunner } from './framework.ts';
import { readManifest } from './package.ts';
import { lineOf, purposeOf } from './steps.ts';
import { type Step, stepsOf } from './test-script.ts';

/** `wanted` is a framework's name, or `command` for the slow path whatever the framework. */
export function planOfPackage(root: string, wanted?: string): TestPlan {
  const { scripts = {}, dependencies, devDependencies } = readManifest(root);
  const script = scripts['test']?.includes('no test specified') ? undefined : scripts['test'];
  const steps = script === undefined ? [] : stepsOf(scripts, 'test');
  const named = frameworks.find(({ name }) => name === wanted);

  const relevant = [...(stepsOf(scripts, 'pretest') ?? []), ...(steps ?? [])].filter(
    (step) => purposeOf(step, true, root) !== 'gate',
  );
  const isTest = (step: Step): boolean =>
    frameworkOf(step) !== undefined ||
    purposeOf(step, step === steps?.findLast((each) => relevant.includes(each)), root) === 'test';
  const tests = relevant.filter(isTest);
  const buildSteps = relevant
    .slice(0, tests.length > 0 ? relevant.indexOf(tests.at(-1)!) : undefined)
    .filter((step) => !isTest(step));
  const builds: TestPlan['builds'] = (copy) => buildSteps.map((step) => shellCommand(lineOf(step), copy, step.env));

  const runnerOf = (step: Step): Runner => {
    const framework = wanted === 'command' ? undefined : frameworkOf(step);
    if (!framework) return commandRunner(lineOf(step), step.env);
    return frameworkRunner(framework, root, { ...step, words: argumentsOf(framework, step)! });
  };
  const runners = tests.filter((step) => !named || frameworkOf(step) === named).map(runnerOf);
  if (runners.length > 0) return { runners, builds };
  if (!steps && !named) return { runners: [commandRunner(script!)], builds };

  const files = fs.readdirSync(root);
  const isUsed = ({ name }: Framework): boolean =>
    name in { ...dependencies, ...devDependencies } || files.some((file) => file.startsWith(`${name}.config.`));
  const used = named ?? frameworks.find(isUsed);
  return { runners: used ? [frameworkRunner(used, root, { words: [], env: {}, scripts: [] })] : [], builds };
}

function frameworkOf(step: Step): Framework | undefined {
  const isPiped = step.words.some((word) => typeof word !== 'string' && word.glob.startsWith('|'));
  return isPiped ? undefined : frameworks.find((framework) => argumentsOf(framework, step));
}
