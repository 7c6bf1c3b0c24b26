// Decides which files to read: those that are named, those of `.marv.yml`, or those in the usual places.
import fs from 'node:fs';
import path from 'node:path';
import { REPORT_FILE } from '../store.ts';
import { frameworks, type FrameworkKey } from './frameworks.ts';
import type { MarvConfig } from './marv-config.ts';
import { searchFolder, searchProject } from './search.ts';

/** Where one or more reports should be. */
export interface Request {
  /** Absolute. */
  path: string;
  files: string[];
  /** Whether a search found the files, which may then be no reports at all. */
  searched: boolean;
  /** Why to refuse the request if it gives nothing. */
  otherwise?: string;
  /** The tool that `.marv.yml` says it is from. */
  framework?: FrameworkKey;
}

export function requestsFor(paths: readonly string[], marv: MarvConfig, cwd: string, project: string): Request[] {
  if (paths.length > 0) return paths.map((entry) => requestFor(path.resolve(cwd, entry)));
  const own = { path: project, files: [path.join(project, REPORT_FILE)].filter(fs.existsSync), searched: false };
  const configured = Array.from(marv.sections, ([key, section]) => configuredRequest(key, section, marv, cwd));
  if (configured.length > 0) return [own, ...configured];
  return [
    own,
    ...Array.from(new Set([cwd, project]), (path) => ({ path, files: searchProject(path), searched: true })),
  ];
}

function requestFor(entry: string, framework?: FrameworkKey): Request {
  const request = { path: entry, framework, searched: false };
  if (!fs.existsSync(entry)) return { ...request, files: [], otherwise: 'It does not exist.' };
  if (!fs.statSync(entry).isDirectory()) return { ...request, files: [mutationsFileOf(entry)] };
  const files = searchFolder(entry, framework && framework !== 'generic' ? frameworks[framework] : undefined);
  return { ...request, files, searched: true, otherwise: 'There is no report in this folder.' };
}

function configuredRequest(key: FrameworkKey, section: Record<string, string>, marv: MarvConfig, cwd: string): Request {
  const [reportKey = 'mte-json'] = Object.keys(frameworks[key].keys ?? {});
  const entry = section[reportKey];
  if (entry === undefined) {
    const otherwise = `Its section "${key}" needs the key "${reportKey}".`;
    return { path: path.resolve(cwd, marv.name), files: [], searched: false, otherwise };
  }
  const session = section['results-session'] ?? section['session'];
  return requestFor(session ? path.join(entry, session.replace(/(\.json)?$/, '.json')) : entry, key);
}

/** marv's reviews are read with the mutations that they are about. */
function mutationsFileOf(file: string): string {
  const mutations = file.replace(/-review\.json$/, '.json');
  return fs.existsSync(mutations) ? mutations : file;
}
