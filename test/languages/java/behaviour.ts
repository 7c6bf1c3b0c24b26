// Checks that with a mutant on, switched Java does just what the real edit does, and that javac refuses just the unviable.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { switchSources } from '../../../src/engine/switched.ts';
import { javac } from '../../../src/jvm/javac.ts';
import { findJdk } from '../../../src/jvm/jdk.ts';
import { warmRuntime } from '../../../src/jvm/own-java.ts';
import { findMutants, loadSwitcher } from '../../../src/languages/index.ts';
import { mutatedText } from '../../../src/mutants/mutant.ts';
import { createProject } from '../../project.ts';
import { hazardFile, SHOWS, TRACE } from './hazards.ts';

/** Takes lines of a class and a slot, and runs each on fresh classes. */
const DRIVER = `import java.net.*;
public class Driver {
  public static void main(String[] args) throws Exception {
    for (String line : new String(System.in.readAllBytes()).split("\\n")) {
      int slot = Integer.parseInt(line.split(" ")[1]);
      var on = Class.forName("allele.runtime.Notes").getDeclaredField("ON");
      on.setAccessible(true);
      java.util.Arrays.fill((boolean[]) on.get(null), false);
      java.util.Arrays.fill((int[]) Class.forName("allele.runtime.Switchboard").getField("CREDIT").get(null), 0);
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

/** `classes` has the members of each, by name. */
export async function expectExactSwitching(classes) {
  const files = Object.fromEntries(
    Object.entries(classes).map(([name, members]) => [`${name}.java`, hazardFile(name, members)]),
  );
  const { sources, scratch, texts, slots, slotCount } = await switched({
    ...files,
    'Shows.java': SHOWS,
    'Trace.java': TRACE,
  });
  const jdk = findJdk();
  async function compile(folder, named, more = {}) {
    if (named.length === 0) return [];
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
    ['Trace.java', `package shared; ${TRACE}`],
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

  const pairs = [
    ...Object.keys(classes).map((name) => [name, `original.${name} -2`, `switched.${name} -2`]),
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
  expect(lines.slice(0, 2 * own.length).filter((line) => line.startsWith('throws'))).toEqual([]);
  expect(pairs.map(([name], at) => `${name} gives ${lines[2 * at + 1]}`)).toEqual(
    pairs.map(([name], at) => `${name} gives ${lines[2 * at]}`),
  );
  return {
    compared: pairs.length,
    refusals: unviable.map(({ mutant }) => mutant.setAside.reason),
    unswitched: new Set(viable.filter(({ mutant }) => !slots.has(mutant)).map(({ name }) => name)),
  };
}
