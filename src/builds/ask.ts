// Asks a build tool about the project, once, in a scratch copy. It makes resources and generated sources on the way.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listFiles } from '../config/project-files.ts';
import { type FreshRun, runFresh } from '../engine/fresh-process.ts';
import type { Command } from '../engine/runner.ts';
import { openScratch } from '../engine/scratch/scratch.ts';
import { remove } from '../engine/scratch/sync.ts';
import { UserError } from '../errors.ts';
import type { Jdk } from '../jvm/jdk.ts';
import { ownJava } from '../jvm/own-java.ts';
import { version } from '../version.ts';
import type { Asking } from './index.ts';
import { HERE, isInProject, located, type Model } from './model.ts';
import { readJson, stampOf, stored } from './store.ts';

export interface Tool<Line = never> {
  name: string;
  /** Matches the name of a module's build file. */
  buildFile: RegExp;
  /** The folder beside each build file that the tool writes into, unless it is told otherwise. */
  outputName: string;
  /** The user's own settings, relative to their home folder. */
  userFiles: readonly string[];
  /** The plain test command, without the gates around it. */
  command(folder: string): Command;
  /** The command that writes lines of JSON to `file`. With `compiles`, the tool compiles the Java itself. */
  describe(folder: string, how: { file: string; compiles: boolean; jdk: Jdk }): Promise<Command>;
  /** Whether something in the build, which has run with Java left out, would have read the classes. */
  needsClasses(lines: readonly Line[]): boolean;
  modelOf(lines: readonly Line[]): Model;
  /** The lines of a failed run's output that say why. */
  reasonOf(output: string): string;
}

interface Question extends Asking {
  root: string;
  folder: string;
  jdk: Jdk;
}

type Answer = Model & { made: string };

const OTHER_LANGUAGE = /(^|\/)src\/.*\.(kt|groovy|scala|aj)$/;
const NO_INPUT = /(^|\/)(\.allele|\.idea|\.vscode|\.gradle|node_modules)\/|\.(md|sarif)$|^allele\.yaml$/;
const UNRESOLVED =
  /(could not|failed to) (resolve|find artifact|collect|transfer)|could not be resolved|non-resolvable/i;

export async function askTool(tool: Tool, question: Question): Promise<Answer> {
  const { root, folder, jdk } = question;
  const listed = (await listFiles(path.join(root, folder))).toSorted();
  const outputs = listed
    .filter((file) => tool.buildFile.test(path.posix.basename(file)))
    .map((file) => path.posix.join(file, '..', tool.outputName));
  const files = listed.filter((file) => !NO_INPUT.test(file) && !outputs.some((each) => file.startsWith(`${each}/`)));
  const stampsOf = (isJava: boolean): string[] =>
    files
      .filter((file) => (file.endsWith('.java') && !/(^|\/)(buildSrc|build-logic)\//.test(file)) === isJava)
      .map((file) => stampOf(path.join(root, folder, file)));
  const userFiles = tool.userFiles.map((file) => stampOf(path.join(os.homedir(), file)));
  const key = [version, jdk.version, process.env['MAVEN_ARGS'], userFiles, stampsOf(false)];

  async function ask(compiles: boolean): Promise<Answer | undefined> {
    const kind = `${tool.name} ${folder} ${compiles}`;
    const entry = await stored(root, kind, [key, compiles && stampsOf(true)], (draft) =>
      describe(tool, { ...question, compiles, outputs }, draft),
    );
    const model = readJson<Model | null>(entry, 'model.json');
    if (!model) return undefined;
    const jars = readJson<string[]>(entry, 'jars.json');
    if (jars.every((jar) => fs.existsSync(jar))) return { ...model, made: path.join(entry, 'made') };
    remove(entry);
    return ask(compiles);
  }
  // Other languages may use the Java classes, so their build has to be whole, and is done again after each edit.
  return (!files.some((file) => OTHER_LANGUAGE.test(file)) && (await ask(false))) || (await ask(true))!;
}

async function describe(
  tool: Tool,
  { root, folder, jdk, signal, notify, compiles, outputs }: Question & { compiles: boolean; outputs: string[] },
  entry: string,
): Promise<void> {
  notify?.(compiles ? `Building with ${tool.name}.` : `Asking ${tool.name} for the class path.`);
  const scratch = await openScratch(root);
  try {
    const copy = scratch.workplace('build');
    copy.sync(new Map());
    for (const output of outputs) remove(path.join(copy.root, folder, output));
    const file = path.join(scratch.tempFolder(), 'model.jsonl');
    fs.writeFileSync(file, '');
    const command = await tool.describe(path.join(copy.root, folder), { file, compiles, jdk });
    // Meanwhile the compiler warms up, on classes that the workers will need.
    const [run] = await Promise.all([
      runFresh(command, signal ?? new AbortController().signal),
      ownJava(jdk, 'harness'),
    ]);
    if (run.outcome !== 'passed' && (compiles || UNRESOLVED.test(run.output) || fs.statSync(file).size === 0))
      throw failure(tool, run, copy.root);

    const portable = (_: string, value: unknown): unknown =>
      typeof value === 'string' ? value.split(copy.root).join(HERE) : value;
    const texts = fs.readFileSync(file, 'utf8').split('\n').filter(Boolean);
    const lines = texts.map((line) => JSON.parse(line, portable) as never);
    const model = compiles || (run.outcome === 'passed' && !tool.needsClasses(lines)) ? tool.modelOf(lines) : null;
    fs.writeFileSync(path.join(entry, 'model.json'), JSON.stringify(model));
    if (model) keepMade(model, { root, copy: copy.root }, entry);
  } finally {
    scratch.close();
  }
}

function keepMade(
  { sets, suites, buildFolders }: Model,
  { root, copy }: { root: string; copy: string },
  entry: string,
) {
  const classPath = [...new Set([...sets, ...suites].flatMap((each) => each.classPath))];
  const used = [...classPath, ...sets.flatMap(({ roots }) => roots)].filter(isInProject);
  const made = [...buildFolders.filter(isInProject), ...used.filter((each) => !fs.existsSync(located(each, root)))];
  for (const each of made.filter((one) => fs.existsSync(located(one, copy))))
    fs.cpSync(located(each, copy), located(each, path.join(entry, 'made')), { recursive: true });
  fs.mkdirSync(path.join(entry, 'made'), { recursive: true });
  const jars = classPath.filter((each) => !isInProject(each) && fs.existsSync(each));
  fs.writeFileSync(path.join(entry, 'jars.json'), JSON.stringify(jars));
}

function failure(tool: Tool, { output }: FreshRun, copy: string): UserError {
  const reason = (tool.reasonOf(output) || output.trim()).split(copy + path.sep).join('');
  const problem = UNRESOLVED.test(output) ? 'cannot resolve a dependency' : 'cannot build the project';
  return new UserError(`${tool.name} ${problem}:\n${reason.split('\n').slice(0, 20).join('\n')}`);
}
