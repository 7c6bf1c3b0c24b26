// With a mutant on, switched Java does just what the real edit does, and a mutant is unviable just if javac says so.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { switchSources } from '../../../src/engine/switched.ts';
import { javac } from '../../../src/jvm/javac.ts';
import { findJdk } from '../../../src/jvm/jdk.ts';
import { warmRuntime } from '../../../src/jvm/own-java.ts';
import { findMutants, loadSwitcher } from '../../../src/languages/index.ts';
import { mutatedText } from '../../../src/mutants/mutant.ts';
import { createProject } from '../../project.ts';
import { needProgram } from '../../system.ts';
import { hazardFile, HAZARDS, SHOWS } from './hazards.ts';

/** Takes lines of a class and a slot, and runs each on fresh classes. */
const DRIVER = `import java.net.*;
public class Driver {
  public static void main(String[] args) throws Exception {
    for (String line : new String(System.in.readAllBytes()).split("\\n")) {
      int slot = Integer.parseInt(line.split(" ")[1]);
      var on = Class.forName("allele.runtime.Notes").getDeclaredField("ON");
      on.setAccessible(true);
      java.util.Arrays.fill((boolean[]) on.get(null), false);
      if (slot >= 0) ((boolean[]) on.get(null))[slot] = true;
      try {
        var loader = new URLClassLoader(new URL[] { new java.io.File(args[0]).toURI().toURL() }, null);
        var run = loader.loadClass(line.split(" ")[0]).getDeclaredMethod("run");
        run.setAccessible(true);
        System.out.println(String.valueOf(run.invoke(null)).replace("\\n", " "));
      } catch (Throwable error) {
        System.out.println("throws " + error.getCause().getClass());
      }
    }
  }
}`;

async function switched(files) {
  const { root, scratch } = createProject(files, { packages: {} });
  const texts = Object.entries(files).map(([file, text]) => ({ file, text }));
  const { sources } = await findMutants(texts, { operators: ['all'], filters: ['-defaults'], root });
  return { sources, scratch, ...(await switchSources(sources, await loadSwitcher(sources, root))) };
}

test('each switch is its real edit', async (context) => {
  needProgram(context, 'javac');
  const files = Object.fromEntries(
    Object.entries(HAZARDS).map(([name, members]) => [`${name}.java`, hazardFile(name, members)]),
  );
  const { sources, scratch, texts, slots, slotCount } = await switched({ ...files, 'Shows.java': SHOWS });
  const jdk = findJdk();
  async function compile(folder, named, more = {}) {
    const output = path.join(scratch, folder);
    fs.mkdirSync(output, { recursive: true });
    const given = named.map(([file, text]) => ({ file: path.join(scratch, file), text }));
    const options = ['-proc:none', '-XDstringConcat=inline', '-XDshould-stop.ifError=FLOW'];
    return (await javac(jdk, { sources: given, options, classPath: [path.join(scratch, 'boot')], output, ...more }))
      .errors;
  }
  await compile('boot', [
    ['Driver.java', DRIVER],
    ['Shows.java', `package shared; ${SHOWS}`],
  ]);
  const inPackage = (name, file, text) => [`${name}/${file}`, `package ${name}; import shared.*; ${text}`];

  const own = sources.filter(({ file }) => file in files);
  const all = own.flatMap(({ file, text, mutants }) =>
    mutants.map((mutant) => ({
      mutant,
      name: file.slice(0, -5),
      edit: inPackage(mutant.id, file, mutatedText(text, mutant)),
    })),
  );
  const said = ({ name, mutant }) =>
    `${name}: ${files[mutant.file].slice(mutant.start, mutant.end)} -> ${mutant.replacement}`;
  const unviable = all.filter(({ mutant }) => mutant.setAside);
  const errors = await compile(
    'refused',
    unviable.map(({ edit }) => edit),
    { onlyChecks: true },
  );
  expect(unviable.filter((_, index) => !errors.some(({ source }) => source === index)).map(said)).toEqual([]);
  expect(unviable.map(({ mutant }) => mutant.setAside.reason)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^unviable: exception .*IOException is never thrown/),
      expect.stringMatching(/^unviable: duplicate case label/),
    ]),
  );

  const viable = all.filter(({ mutant }) => !mutant.setAside);
  const plain = own.flatMap(({ file, text }) => [
    inPackage('original', file, text),
    inPackage('switched', file, texts.get(file)),
  ]);
  expect(
    (await compile('classes', [...viable.map(({ edit }) => edit), ...plain])).map(
      (error) => said(viable[error.source]) + error.message,
    ),
  ).toEqual([]);
  // Only constants need a real edit.
  expect(new Set(viable.filter(({ mutant }) => !slots.has(mutant)).map(({ name }) => name))).toEqual(
    new Set(['Constants']),
  );

  const pairs = [
    ...Object.keys(HAZARDS).map((name) => [name, `original.${name} -2`, `switched.${name} -2`]),
    ...viable
      .filter(({ mutant }) => slots.has(mutant))
      .map((each) => [
        said(each),
        `${each.mutant.id}.${each.name} -2`,
        `switched.${each.name} ${slots.get(each.mutant)}`,
      ]),
  ];
  const args = [
    '-XX:TieredStopAtLevel=1',
    `-Xbootclasspath/a:${[path.join(scratch, 'boot'), await warmRuntime(jdk)].join(path.delimiter)}`,
    'Driver',
    path.join(scratch, 'classes/'),
  ];
  const lines = execFileSync(jdk.java, args, {
    input: pairs.flatMap(([, ...runs]) => runs).join('\n'),
    encoding: 'utf8',
    env: { ALLELE_SLOTS: String(slotCount), ALLELE_NOTES: path.join(scratch, 'notes') },
    timeout: 30_000,
  }).split('\n');
  expect(pairs.length).toBeGreaterThan(300);
  expect(lines.slice(0, 2 * own.length).filter((line) => line.startsWith('throws'))).toEqual([]);
  expect(pairs.map(([name], at) => `${name} gives ${lines[2 * at + 1]}`)).toEqual(
    pairs.map(([name], at) => `${name} gives ${lines[2 * at]}`),
  );
});

test('a method that would pass 64 KB keeps as many switches as fit, and the others keep theirs', async (context) => {
  needProgram(context, 'javac');
  // Each of these is four bytes.
  const filler = 'a[i] = b;'.repeat(16_300);
  const text = `class Big { static int small(int a) { return a; } static int big(int[] a, int i, int b) { ${filler} ${'b = b + i;'.repeat(20)} return b; } }`;
  const { root } = createProject({ 'Big.java': text }, { packages: {} });
  const { sources } = await findMutants([{ file: 'Big.java', text }], { operators: ['pit'], root });
  const { slots } = await switchSources(sources, await loadSwitcher(sources, root));
  const [small, ...big] = sources[0].mutants;
  expect(slots.has(small)).toBe(true);
  expect(big.filter((mutant) => slots.has(mutant)).length).toBeGreaterThan(0);
  expect(big.filter((mutant) => !slots.has(mutant)).length).toBeGreaterThan(0);
  expect(big.filter(({ setAside }) => setAside)).toEqual([]);
});
