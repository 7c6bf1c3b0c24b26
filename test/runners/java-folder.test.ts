// Java in a plain folder, as students have it.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { mutantsIn } from '../project.ts';
import { needProgram } from '../system.ts';
import { byLine, javaProject } from './java-project.ts';

const CLASS_PATH = `<classpath>
  <classpathentry kind="src" path="src"/>
  <classpathentry kind="con" path="org.eclipse.jdt.junit.JUNIT_CONTAINER/4"/>
  <classpathentry kind="output" path="bin"/>
</classpath>`;

const LESSON = `public class Lesson {
  public static int add(int a, int b) {
    int sum = a + b;
    return sum;
  }
  public static boolean isPositive(int number) {
    if (number > 0) { return true; } else { return false; }
  }
  public static boolean isEven(int number) {
    if (number % 2 == 0) { return true; } else { return false; }
  }
  public static String stars(int count) {
    String stars = "";
    for (int i = 0; i < count; i++) stars = "*";
    return stars;
  }
}`.replaceAll('\n', '\r\n');

const LESSON_TEST = `public class LessonTest extends junit.framework.TestCase {
  public void testAdd() { assertEquals(15, Lesson.add(5, 10)); }
  public void testPositive() { assertTrue(Lesson.isPositive(10)); }
  public void testZero() { assertFalse(Lesson.isPositive(0)); }
  public void testEven() { assertTrue(Lesson.isEven(10)); }
  public void testOdd() { assertFalse(Lesson.isEven(5)); }
  public void testStars() { assertNotNull(Lesson.stars(2)); }
  // In a quicker suite no test runs alone, and every kill rests on all of them.
  public void testTakesItsTime() throws Exception { Thread.sleep(20); }
}`;

test('the course set goes from no coverage to kills, and later runs keep what still holds', async (context) => {
  needProgram(context, 'javac');
  const project = javaProject({ '.classpath': CLASS_PATH, 'src/Lesson.java': `\uFEFF${LESSON}` });
  // As Eclipse saves it on Windows.
  fs.writeFileSync(
    path.join(project.root, 'src/Note.java'),
    Buffer.from('// caf\xe9\nclass Note { int twice(int a) { return a * 2; } }', 'latin1'),
  );
  const run = (...args: string[]) => project.allele('--operators', 'course', ...args);
  const lesson = (outcome: string) => ({
    'int sum = a + b;': `a ${outcome} | b ${outcome}`,
    'if (number > 0) { return true; } else { return false; }': `true ${outcome} | false ${outcome}`,
    'if (number % 2 == 0) { return true; } else { return false; }': `true ${outcome} | false ${outcome} | number ${outcome} | 2 ${outcome}`,
    'for (int i = 0; i < count; i++) stars = "*";': 'Boolean.TRUE Ignored | Boolean.FALSE Ignored',
  });
  const untested = await run();
  expect(byLine(untested.report, 'Lesson.java')).toEqual(lesson('NoCoverage'));
  expect(untested.stderr).toContain('No tests found');

  project.write('src/LessonTest.java', LESSON_TEST);
  const tested = await run();
  expect(byLine(tested.report, 'Lesson.java')).toEqual(lesson('Killed'));
  expect(tested.stdout).toMatch(
    /optional: Timeout: i < count -> Boolean.TRUE\n.*optional: Survived: i < count -> Boolean.FALSE/,
  );
  expect(tested.stdout).toContain('the tests detect 8 of 10 mutants');
  expect(Object.keys(tested.report.testFiles)).toEqual(['src/LessonTest.java']);
  expect((await project.allele('audit', '--sample', '2')).status).toBe(0);

  project.write('src/Lesson.java', LESSON.replace('return sum;', 'return sum; // all of it'));
  expect((await run()).stderr).toContain('no test was run');
  project.write('src/Lesson.java', LESSON.replace('return sum;', 'return 15;'));
  const edited = await run();
  expect(byLine(edited.report, 'Lesson.java')['int sum = a + b;']).toBe('a Survived | b Survived');
  expect(Number(/(\d+) reused/.exec(edited.stderr)![1])).toBeGreaterThan(0);
});

test('a compact source file with a module import is mutated', async (context) => {
  needProgram(context, 'javac');
  const project = javaProject({
    'Hello.java':
      'import module java.base;\nint twice(int n) { return n * 2; }\nvoid main() { IO.println(List.of(twice(1))); }',
    'Sum.java': 'class Sum { static int of(int a, int b) { return a + b; } }',
    'SumTest.java':
      'public class SumTest extends junit.framework.TestCase { public void testSum() { assertEquals(3, Sum.of(1, 2)); } }',
  });
  const { report, stderr } = await project.allele('--operators', 'java/arithmetic');
  expect(stderr).not.toContain('slower');
  expect(Object.values(byLine(report, '.java'))).toEqual(['n / 2 NoCoverage', 'a - b Killed']);
});

test('JavaScript and Java get one run and one report', async (context) => {
  needProgram(context, 'javac');
  const project = javaProject({
    'package.json': JSON.stringify({ scripts: { test: 'node --test' } }),
    'lib/twice.js': 'exports.twice = (a) => a * 2;',
    'test/twice.test.js':
      "require('node:test')('twice', () => require('node:assert').equal(require('../lib/twice.js').twice(3), 6));",
    'server/src/shop/spec/Half.java': 'package shop.spec; class Half { static int of(int a) { return a / 2; } }',
    'server/src/shop/spec/HalfTest.java': `package shop.spec; import org.junit.*;
      public class HalfTest {
        @Test public void halves() { Assert.assertEquals(3, Half.of(6)); }
        @Test public void loadsAsInAPlainRun() { Assert.assertSame(ClassLoader.getSystemClassLoader(), Half.class.getClassLoader()); }
      }`,
  });
  const { report, stderr } = await project.allele('--operators', 'java/arithmetic,js/arithmetic');
  expect(mutantsIn(report).map(({ file, status }) => `${file} ${status}`)).toEqual([
    'lib/twice.js Killed',
    'server/src/shop/spec/Half.java Killed',
  ]);
  expect(stderr).not.toContain('afresh');
});

test('a missing JDK, a JRE and a compile error each get a clear message', async (context) => {
  needProgram(context, 'javac');
  const project = javaProject({
    'Broken.java': 'class Broken {\n  int f() { return "a"; }\n}',
    'jre/release': 'JAVA_VERSION="21.0.1"',
    'jre/bin/java': '',
  });
  const messageWith = async (env) => {
    const { status, stderr } = await project.start([], { env }).finished;
    return `${status} ${stderr}`;
  };
  expect(await messageWith({ PATH: '', JAVA_HOME: '' })).toMatch(/^1 .*no JDK was found. Install JDK 17 or later/);
  expect(await messageWith({ JAVA_HOME: path.join(project.root, 'jre') })).toMatch(
    /^1 .*is only a JRE: it has no compiler/,
  );
  expect(await messageWith({})).toMatch(/^1 .*does not compile:\nBroken.java:2:20: incompatible types/);
});
