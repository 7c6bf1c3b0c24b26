// Sets up a Java benchmark project: a library from its source jars on Maven Central, or a folder beside this file.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import libraries from './projects.json' with { type: 'json' };

type Library = (typeof libraries)['commons-csv'];

export const PROJECTS = [...Object.keys(libraries), 'shop'];

export function setUp(name: string, root: string): void {
  if (fs.existsSync(path.join(root, '.git'))) return;
  fs.mkdirSync(root, { recursive: true });
  if (name in libraries) unpack(libraries[name as keyof typeof libraries], root);
  else fs.cpSync(path.join(import.meta.dirname, name), root, { recursive: true });
  fs.writeFileSync(path.join(root, '.gitignore'), '.allele\ntarget\n');
  // Neither tool is to wait for a download.
  mvn(root, 'test', 'org.pitest:pitest-maven:mutationCoverage', '-Dpit.dryRun=true');
  execFileSync('git', ['init', '--quiet'], { cwd: root });
}

function mvn(cwd: string, ...args: string[]): void {
  execFileSync('mvn', ['-B', '-q', ...args], { cwd, stdio: 'inherit' });
}

function unpack(library: Library, root: string): void {
  fs.writeFileSync(path.join(root, 'pom.xml'), pomOf(library));
  const [, name, version] = library.from.split(':');
  for (const [set, classifier] of Object.entries({ main: 'sources', test: 'test-sources' })) {
    mvn(
      root,
      'org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy',
      `-Dartifact=${library.from}:jar:${classifier}`,
      '-DoutputDirectory=target',
    );
    const jar = unzipSync(fs.readFileSync(path.join(root, `target/${name}-${version}-${classifier}.jar`)));
    for (const [entry, bytes] of Object.entries(jar)) {
      if (/^META-INF|\/$/.test(entry) || entry.split('/').some((part) => library.remove.includes(part))) continue;
      const file = path.join(root, 'src', set, entry.endsWith('.java') ? 'java' : 'resources', entry);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      // A mutant can lose the local copy of a DTD, and must not then fetch it.
      const offline = (text: string): string => text.replace(/"http:[^"]*\/(\w+\.dtd)"/, '"file:/$1"');
      fs.writeFileSync(
        file,
        entry.endsWith('.xml') ? Buffer.from(offline(Buffer.from(bytes).toString('latin1')), 'latin1') : bytes,
      );
    }
  }
}

/** The library's own parent runs a dozen checks before each test run, which would slow both tools alike. */
function pomOf({ from, package: name, dependencies }: Library): string {
  const tags = (coordinates: string): string =>
    coordinates
      .split(':')
      .map(
        (value, at) =>
          `<${['groupId', 'artifactId', 'version', 'scope'][at]}>${value}</${['groupId', 'artifactId', 'version', 'scope'][at]}>`,
      )
      .join('');
  const junit = [
    'org.junit.jupiter:junit-jupiter:5.14.2:test',
    'org.junit.platform:junit-platform-launcher:1.14.2:test',
  ];
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  ${tags(`bench.${from}`)}
  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    ${[...junit, ...dependencies].map((each) => `<dependency>${tags(each)}</dependency>`).join('\n    ')}
  </dependencies>
  <build>
    <plugins>
      <plugin>${tags('org.apache.maven.plugins:maven-compiler-plugin:3.14.0')}</plugin>
      <plugin>${tags('org.apache.maven.plugins:maven-surefire-plugin:3.5.2')}</plugin>
      <plugin>
        ${tags('org.pitest:pitest-maven:1.30.2')}
        <dependencies><dependency>${tags('org.pitest:pitest-junit5-plugin:1.2.3')}</dependency></dependencies>
        <configuration>
          <targetClasses>${name}.*</targetClasses>
          <targetTests>${name}.*</targetTests>
          <outputFormats>XML</outputFormats>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
`;
}
