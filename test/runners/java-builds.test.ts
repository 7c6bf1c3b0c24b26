// Maven and Gradle builds. The expected verdicts are those of real edits and the plain command.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { needProgram } from '../system.ts';
import { byLine, javaProject, JUPITER } from './java-project.ts';

const tags = (coordinates: string) =>
  coordinates
    .split(':')
    .map((value, at) => ['groupId', 'artifactId', 'version', 'scope'].map((tag) => `<${tag}>${value}</${tag}>`)[at])
    .join('');
const dependencies = (...all: string[]) =>
  `<dependencies>${all.map((each) => `<dependency>${tags(each)}</dependency>`).join('')}</dependencies>`;
const plugin = (coordinates: string, settings = '') =>
  `<plugin>${tags(coordinates)}<configuration>${settings}</configuration></plugin>`;
const pom = (name: string, rest: string) =>
  `<project><modelVersion>4.0.0</modelVersion>${name === 'all' ? '' : `<parent>${tags('shop:all:1')}</parent>`}${tags(`shop:${name}:1`)}${rest}</project>`;

const MAVEN = {
  'pom.xml': pom(
    'all',
    `<packaging>pom</packaging>
    <modules><module>core</module><module>app</module><module>old</module></modules>
    <properties><maven.compiler.release>17</maven.compiler.release><rate>3</rate></properties>
    <build><plugins>
      ${plugin('org.apache.maven.plugins:maven-compiler-plugin:3.14.0')}
      ${plugin(
        'org.apache.maven.plugins:maven-surefire-plugin:3.5.2',
        `<argLine>-Dfrom.line="a b" -Xmx128m</argLine>
        <systemPropertyVariables><from.pom>\${rate}</from.pom></systemPropertyVariables>
        <excludes><exclude>**/Red*</exclude></excludes>`,
      )}
      ${plugin(
        'org.pitest:pitest-maven:1.30.2',
        `<excludedClasses><param>core.Left*</param></excludedClasses>
        <excludedMethods>toString</excludedMethods><mutationThreshold>60</mutationThreshold>`,
      )}
    </plugins></build>`,
  ),
  'core/pom.xml': pom(
    'core',
    `${dependencies('org.projectlombok:lombok:1.18.48:provided', 'org.junit.jupiter:junit-jupiter:6.1.3:test')}
    <build>
      <resources><resource><directory>src/main/resources</directory><filtering>true</filtering></resource></resources>
      <plugins>${plugin('org.apache.maven.plugins:maven-compiler-plugin:3.14.0', '<proc>full</proc>')}</plugins>
    </build>`,
  ),
  'core/src/main/resources/rate.properties': 'rate=${rate}',
  'core/src/main/java/core/LeftOut.java': 'package core; class LeftOut { int f(int a) { return a + 1; } }',
  'core/src/main/java/core/Rules.java': `package core;
    @lombok.Getter public class Rules {
      static final int[] TABLE = { 10 + 5, 20 + 5 };
      private static Rules instance;
      private final int seconds;
      private Rules(int minutes) { seconds = minutes * 60; }
      public static Rules get() { return instance != null ? instance : (instance = new Rules(5)); }
      public static int shared(int a) { return a * get().getSeconds(); }
      static int rows(int a) { return a + 2; }
      static int steps(long a) { int steps = 0; for (; a != 1; steps++) a = a / 2; return steps; }
      static int depth(int a) { return a == 0 ? 0 : depth(a - 1); }
      static void port(int a) { if (a - 1 > 80) System.exit(0); }
      static int block(int a) { return new byte[a / 20000].length; }
      static int pooled(int a) { return java.util.concurrent.CompletableFuture.supplyAsync(() -> a * 3).join(); }
      public String toString() { return "" + seconds * 2; }
    }`,
  'core/src/test/java/core/RedTest.java': `package core; ${JUPITER} class RedTest { @Test void fails() { fail(); } }`,
  'core/src/test/java/core/AFillTest.java': `package core; ${JUPITER} class AFillTest { @Test void fills() { Rules.get(); } }`,
  'core/src/test/java/core/RulesTest.java': `package core; ${JUPITER} import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
    class RulesTest {
      static int rows;
      @BeforeAll static void measures() { rows = Rules.rows(1); }
      @Test void hasItsSettings() {
        assertEquals("a b 3 3", System.getProperty("from.line") + " " + System.getProperty("from.pom") + " " + java.util.ResourceBundle.getBundle("rate").getString("rate"));
      }
      @Test void reads() { assertEquals(300, Rules.get().getSeconds()); assertEquals(15, Rules.TABLE[0]); }
      @ParameterizedTest @ValueSource(ints = { 1, 8 }) void halves(int a) { Rules.steps(a); }
      @TestFactory java.util.List<DynamicTest> runsAway() {
        return java.util.List.of(DynamicTest.dynamicTest("all", () -> { Rules.depth(3); Rules.port(80); Rules.block(20000); }));
      }
      @Test void pools() { assertEquals(6, Rules.pooled(2)); }
      @Nested class OnceMeasured { @Test void hasThreeRows() { assertEquals(3, rows); } }
    }`,
  'app/pom.xml': pom(
    'app',
    `<properties><maven.compiler.release>11</maven.compiler.release></properties>
    ${dependencies('shop:core:1', 'org.testng:testng:7.12.0:test')}`,
  ),
  'app/src/main/java/app/Till.java': 'package app; class Till {\nstatic int fee(int a) { return a + 1; }\n}',
  'app/src/test/java/app/TillTest.java': `package app; import org.testng.*; import org.testng.annotations.*;
    public class TillTest {
      int fee;
      @BeforeMethod public void charges() { fee = Till.fee(1); }
      @DataProvider Object[][] amounts() { return new Object[][] { { 0 }, { 2 } }; }
      @Test(dataProvider = "amounts") public void shares(int a) { Assert.assertEquals(core.Rules.shared(a), a * 300); }
      @Test(dependsOnMethods = "shares") public void hasItsFee() { Assert.assertEquals(fee, 2); }
    }`,
  'old/pom.xml': pom(
    'old',
    `<properties><maven.compiler.release>8</maven.compiler.release></properties>${dependencies('junit:junit:3.8.2:test')}`,
  ),
  'old/src/main/java/Old.java': 'class Old {\nstatic int less(int a) { return a - 1; }\n}',
  'old/src/test/java/OldTest.java':
    'public class OldTest extends junit.framework.TestCase { public void testLess() { assertEquals(1, Old.less(2)); } }',
};

test('a Maven build of modules, with Lombok, JUnit 6 and 3, TestNG and the settings of Surefire and PIT', async (context) => {
  needProgram(context, 'mvn');
  const project = javaProject(MAVEN);
  const { report, status, stderr } = await project.start(['--operators', 'java/arithmetic'], { cwd: 'core' }).finished;
  expect(stderr).not.toContain('afresh');
  expect(Object.values(byLine(report, '.java'))).toEqual([
    'a - 1 Killed',
    '10 - 5 Killed | 20 - 5 Survived',
    'minutes / 60 Killed',
    'a / get().getSeconds() Killed',
    'a - 2 Killed',
    'a * 2 Timeout',
    'a + 1 Killed',
    'a + 1 Killed',
    'a * 20000 Killed',
    'a / 3 Killed',
    'a + 1 Killed',
  ]);
  expect(status).toBe(0);
  expect(fs.readdirSync(`${project.root}/core`)).toEqual(['pom.xml', 'src']);
  expect((await project.allele('--operators', 'java/arithmetic')).stderr).not.toContain('Asking Maven');
}, 240_000);

test('a dependency that cannot be resolved is named', async (context) => {
  needProgram(context, 'mvn');
  const project = javaProject({
    'pom.xml': pom(
      'all',
      `<repositories><repository><id>central</id><url>file:///nowhere</url></repository></repositories>${dependencies('shop:missing:1')}`,
    ),
    'src/main/java/A.java': 'class A {}',
  });
  const { status, stderr } = await project.allele();
  expect(stderr).toMatch(/Maven cannot resolve a dependency:\n.*shop:missing/s);
  expect(status).toBe(1);
});

test('a Gradle build of projects, in the Kotlin DSL', async (context) => {
  needProgram(context, 'gradle');
  const project = javaProject({
    'settings.gradle.kts': 'include("core", "app")',
    'gradle.properties': 'org.gradle.jvmargs=-XX:TieredStopAtLevel=1',
    'build.gradle.kts': `subprojects {
      apply(plugin = "java-library")
      repositories { mavenCentral() }
      dependencies {
        "testImplementation"("org.junit.jupiter:junit-jupiter:5.14.2")
        "testRuntimeOnly"("org.junit.platform:junit-platform-launcher")
        if (name == "app") "implementation"(project(":core"))
      }
      tasks.withType<Test> { useJUnitPlatform { excludeTags("red") }; systemProperty("factor", "3") }
    }`,
    'core/src/main/java/module-info.java': 'module core { exports core; provides Runnable with core.Sums; }',
    'core/src/main/resources/core/start.txt': '4',
    'core/src/main/java/core/Sums.java': `package core; public class Sums implements Runnable { public void run() {}
      public static int times(int a, int b) { return a * b; }
      static int unused(int a) { return a + 1; }
    }`,
    'app/src/main/java/app/App.java':
      'package app; class App {\nstatic int next(int a) { return core.Sums.times(a, Integer.getInteger("factor")) + 1; }\n}',
    'app/src/test/java/app/Checks.java': `package app; ${JUPITER} class Checks {
      @Test void counts() throws Exception { assertEquals(13, App.next(core.Sums.class.getResourceAsStream("start.txt").read() - '0')); }
      @Test @Tag("red") void fails() { fail(); }
    }`,
  });
  const { report, stderr } = await project.allele('--operators', 'java/arithmetic');
  expect(stderr).not.toContain('afresh');
  expect(Object.values(byLine(report, '.java')).map((line) => line.split(' ').at(-1))).toEqual([
    'Killed',
    'Killed',
    'NoCoverage',
  ]);
}, 240_000);
