// How to start Maven, and how to make it describe a build. See runtime/java/maven.
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Command } from '../engine/runner.ts';
import { ownJava, warmRuntime } from '../jvm/own-java.ts';
import type { Tool } from './ask.ts';
import { toolCommand } from './launcher.ts';
import { type Goal, modelOfGoals } from './maven-model.ts';

/** Gates around the tests, which are no part of a verdict. Switched code would not pass them. */
const GATES =
  'animal.sniffer checkstyle cpd enforcer fmt forbiddenapis formatter impsort jacoco license modernizer pmd rat'
    .split(' ')
    .concat('spotbugs', 'spotless.check', 'spotless.apply', 'spring-javaformat');

const AFTER_COMPILING = /^(compile|process-classes|test-compile|process-test-classes)$/;
const READS_NO_CLASSES = /^maven-(compiler|resources)-|build-helper|:manifest$|:(check|enforce|report|validate)$/;

const COMPONENTS = `<component-set><components><component>
<role>org.apache.maven.eventspy.EventSpy</role><role-hint>allele</role-hint><implementation>allele.maven.Spy</implementation>
</component></components></component-set>`;

function mvn(folder: string, args: readonly string[]): Command {
  const command = toolCommand('mvn', '.cmd', folder, [
    '-B',
    '-q',
    ...GATES.map((gate) => `-D${gate}.skip=true`),
    ...args,
  ]);
  return { ...command, env: { MAVEN_OPTS: `-XX:TieredStopAtLevel=1 ${process.env['MAVEN_OPTS'] ?? ''}` } };
}

export const maven: Tool<Goal> = {
  name: 'Maven',
  buildFile: /^pom\.xml$/,
  outputName: 'target',
  userFiles: ['.m2/settings.xml', '.mavenrc'],
  command: (folder) => mvn(folder, ['-Dmaven.test.failure.ignore=false', 'test']),
  async describe(folder, { file, compiles, jdk }) {
    const spy = await ownJava(jdk, 'maven', {
      finish(output) {
        fs.rmSync(path.join(output, 'org'), { recursive: true });
        fs.mkdirSync(path.join(output, 'META-INF/plexus'), { recursive: true });
        fs.writeFileSync(path.join(output, 'META-INF/plexus/components.xml'), COMPONENTS);
      },
    });
    const extension = `-Dmaven.ext.class.path=${[spy, await warmRuntime(jdk)].join(path.delimiter)}`;
    return mvn(folder, [extension, `-Dallele.model=${file}`, `-Dallele.compiles=${compiles}`, 'test']);
  },
  needsClasses(goals) {
    const compiles = goals.filter(({ goal }) => goal.startsWith('maven-compiler-plugin:'));
    const isRepeated = new Set(compiles.map(({ goal, folder }) => goal + folder)).size < compiles.length;
    return (
      isRepeated || goals.some(({ goal, phase = '' }) => AFTER_COMPILING.test(phase) && !READS_NO_CLASSES.test(goal))
    );
  },
  modelOf: modelOfGoals,
  reasonOf: (output) =>
    stripVTControlCharacters(output)
      .split(/^\[ERROR\] (?:To see the full stack trace|-> \[Help 1\])/m)[0]!
      .replaceAll(/^\[(ERROR|FATAL)\] ?| -> \[Help \d+\]/gm, '')
      .trim(),
};
