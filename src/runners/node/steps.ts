// Tells what each step of a test script is for.
import fs from 'node:fs';
import path from 'node:path';
import { quote } from 'shell-quote';
import type { Step } from './test-script.ts';

const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Programs that judge the code by other means than running it, or only talk. */
const GATES = words(`
  attw biome check-coverage codecov coveralls cspell dprint echo eslint flow jscs jshint knip license-checker
  markdownlint markdownlint-cli2 neostandard oxfmt oxlint prettier publint remark semistandard size-limit snazzy standard
  stylelint svelte-check ts-standard tsd tslint tstyche type-coverage vue-tsc xo`);
const TEST_PROGRAMS = words(`
  ava cucumber-js cypress jasmine jest karma lab mocha playwright qunit tap tape testem uvu vitest web-test-runner wtr`);
/** Scripts that hold nothing but gates, whatever programs they use. */
export const GATE_SCRIPT =
  /(^|[:_-])(lint|format|fmt|prettier|types|typecheck|type-check|check-types|typescript)($|[:_-])/;

export type Purpose = 'gate' | 'build' | 'test';

/** A step that is not known is a build if tests follow it, and else a test. */
export function purposeOf(step: Step, isLast: boolean, folder: string): Purpose {
  const [program = '', ...args] = step.words.map((word) => (typeof word === 'string' ? word : word.glob));
  if (GATES.has(program) || step.scripts.some((name) => GATE_SCRIPT.test(name))) return 'gate';
  if (program === 'c8' || program === 'nyc')
    return args[0] === 'report' || args[0] === 'check-coverage' ? 'gate' : 'test';
  if (program === 'tsc' || program === 'tsgo') return emits(args, folder) ? 'build' : 'gate';
  const namesTests = args.some((arg) => /^(--)?test$|(^|[/.])(tests?|specs?)([/.]|$)/.test(arg));
  const isInterpreter = ['node', 'bun', 'deno', 'tsx', 'ts-node', 'ng'].includes(program);
  return isLast || TEST_PROGRAMS.has(program) || (isInterpreter && namesTests) ? 'test' : 'build';
}

function emits(args: readonly string[], folder: string): boolean {
  const named = args[args.findIndex((arg) => arg === '-p' || arg === '--project') + 1];
  const config = path.resolve(folder, named?.endsWith('.json') ? named : 'tsconfig.json');
  const forbids = fs.existsSync(config) && /^\s*[^/\n]*"noEmit"\s*:\s*true/m.test(fs.readFileSync(config, 'utf8'));
  return !forbids && !args.includes('--noEmit');
}

/** The step as a line for the shell. */
export function lineOf(step: Pick<Step, 'words'>): string {
  const quoted = (word: string): string =>
    process.platform !== 'win32' ? quote([word]) : /[\s"&|<>^]/.test(word) ? `"${word.replaceAll('"', '""')}"` : word;
  return step.words.map((word) => (typeof word === 'string' ? quoted(word) : word.glob)).join(' ');
}
