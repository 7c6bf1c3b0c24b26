// Looks into jars, and finds a JUnit for a project that names it but has none.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runFresh } from '../engine/fresh-process.ts';
import { UserError } from '../errors.ts';
import { onPath } from '../jvm/jdk.ts';
import { toolCommand } from './launcher.ts';

/** It holds JUnit 5, 4 and 3. */
const STANDALONE = { group: 'org.junit.platform', name: 'junit-platform-console-standalone', version: '1.14.2' };
/** Eclipse's pool of plugins, and Debian's packages. */
const INSTALLED = [path.join(os.homedir(), '.p2/pool/plugins'), '/usr/share/java'];
const OF_JUNIT =
  /^((?:org\.)?(?:junit4|junit(?=_4)|junit-jupiter-(?:api|engine|params)|junit-vintage-engine|junit-platform-(?:commons|engine|launcher)|opentest4j|apiguardian[.-]api|hamcrest(?:\.core)?|univocity-parsers))(?:_\d.*)?\.jar$/;

/** A jar lists its entries' names as plain text. */
export function holds(entry: string, name: string): boolean {
  const stats = fs.statSync(entry, { throwIfNoEntry: false });
  return stats?.isFile() ? fs.readFileSync(entry).includes(name) : fs.existsSync(path.join(entry, name));
}

/** Gives jars that hold the named class file, with all that it needs. */
export async function findJUnit(needed: string): Promise<string[]> {
  const { group, name, version } = STANDALONE;
  const fetched = path.join(
    os.homedir(),
    '.m2/repository',
    ...group.split('.'),
    name,
    version,
    `${name}-${version}.jar`,
  );
  if (fs.existsSync(fetched)) return [fetched];
  const installed = INSTALLED.map(newestIn).find((jars) => jars.some((jar) => holds(jar, needed)));
  if (installed) return installed;
  if (onPath('mvn')) {
    const wanted = [
      `-Dartifact=${group}:${name}:${version}`,
      '-Dtransitive=false',
      `-Dmaven.repo.local=${fetched.split(`${path.sep}org${path.sep}junit`)[0]}`,
    ];
    await runFresh(
      toolCommand('mvn', '.cmd', os.homedir(), ['-B', '-q', '-N', 'dependency:get', ...wanted]),
      new AbortController().signal,
    );
  }
  if (fs.existsSync(fetched)) return [fetched];
  throw new UserError(
    `The tests use JUnit, but the project has no jar of it, and Maven could not fetch one. Download ${name} from Maven Central, and put it in a folder called lib.`,
  );
}

function newestIn(folder: string): string[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => OF_JUNIT.test(name)) : [];
  names.sort((one, other) => one.localeCompare(other, 'en', { numeric: true }));
  return [...new Map(names.map((name) => [OF_JUNIT.exec(name)![1], path.join(folder, name)])).values()];
}
