// Names a report's files as a code host knows them: from the root of the repository, not of the project.
import fs from 'node:fs';
import path from 'node:path';
import type { Report } from './report.ts';

/** What goes before each of the report's file names: nothing, or folders and a last slash. */
export function repositoryPrefix({ projectRoot }: Report): string {
  if (projectRoot === undefined) return '';
  // A checkout that was made without git has no `.git`.
  const checkout = process.env['GITHUB_WORKSPACE'];
  let prefix = '';
  for (let folder = projectRoot; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (folder === checkout || fs.existsSync(path.join(folder, '.git'))) return prefix;
    prefix = `${path.basename(folder)}/${prefix}`;
  }
  return '';
}
