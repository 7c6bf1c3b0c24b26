// Reads the score that a Maven or Gradle build asks of PIT.
import fs from 'node:fs';
import path from 'node:path';

const IN_POM = /<(?:pitest\.)?mutationThreshold>\s*([^<\s]+)\s*</;
const IN_GRADLE = /^\s*mutationThreshold(?:\.set\s*\(|\s*=)?\s*(\d+)/m;

export function pitThreshold(root: string): { threshold?: number } {
  const read = (name: string): string =>
    fs.existsSync(path.join(root, name)) ? fs.readFileSync(path.join(root, name), 'utf8') : '';
  const pom = read('pom.xml').replaceAll(/<!--[^]*?-->/g, '');
  const inPom = IN_POM.exec(pom)?.[1]!.replace(
    /^\$\{([\w.-]+)\}$/,
    (_, name) => new RegExp(`<${name}>([^<]*)`).exec(pom)?.[1] ?? '',
  );
  const threshold = Number.parseFloat(
    inPom ?? IN_GRADLE.exec(read('build.gradle') + read('build.gradle.kts'))?.[1] ?? '',
  );
  return threshold >= 0 && threshold <= 100 ? { threshold } : {};
}
