import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { DEPS } from '../runners/clojure-project.ts';
import { needProgram } from '../system.ts';
import { connectAgent, idIn } from './agent.ts';
import { openEditor, soon } from './editor.ts';

const CLASS_PATH = `<classpath>
  <classpathentry kind="src" path="src"/>
  <classpathentry kind="con" path="org.eclipse.jdt.junit.JUNIT_CONTAINER/4"/>
</classpath>`;

test.for([
  {
    program: 'javac',
    build: { '.classpath': CLASS_PATH },
    source: ['src/Age.java', 'public class Age {\n  public static boolean isAdult(int age) { return age >= 18; }\n}\n'],
    suite: 'src/AgeTest.java',
    tests: (adult) => `public class AgeTest extends junit.framework.TestCase {
      public void testAges() { assertTrue(Age.isAdult(${adult})); assertFalse(Age.isAdult(3)); }
    }`,
  },
  {
    program: 'clojure',
    build: { 'deps.edn': DEPS },
    source: ['src/age.clj', '(ns age)\n(defn adult? [age] (>= age 18))\n'],
    suite: 'test/age_test.clj',
    tests: (adult) => `(ns age-test (:require [clojure.test :refer [deftest is]] [age]))
      (deftest ages (is (= [true false] (map age/adult? [${adult} 3]))))`,
  },
])("an agent's run marks $source.0 in an editor, whose recheck the agent then sees", async (row, context) => {
  const {
    program,
    build,
    source: [file, text],
    suite,
    tests,
  } = row;
  needProgram(context, program);
  const project = createProject({ ...build, [file]: text, [suite]: tests(30) }, { packages: {} });
  fs.rmSync(path.join(project.root, 'package.json'));
  const [{ call }, editor] = await Promise.all([connectAgent(project), openEditor(project)]);
  await editor.open(file);

  expect(await call('run')).toContain('age equal to 18');
  await soon(() => expect(editor.markers(file)).toContainEqual(expect.stringMatching(/^2: .*>=/)));
  expect(await editor.hover(file, '>=')).toContain('age equal to 18');

  expect(await call('suggest', { ids: [idIn(await call('next_card'))] })).toMatch(/isAdult\(18\)|adult\? 18/);

  project.write(suite, tests(18));
  expect(await editor.act(file, '>=', 'Recheck')).toContain('Killed');
  await soon(() => expect(editor.markers(file)).toEqual([]));
  expect(await call('next_card')).toContain('No mutant is undetected.');
  await editor.quit();
});
