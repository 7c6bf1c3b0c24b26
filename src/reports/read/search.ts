// Looks for reports where their tools leave them.
import fs from 'node:fs';
import { globSync } from 'tinyglobby';
import { frameworks, type Framework } from './frameworks.ts';

const MODULE_FOLDERS = ['', '*/', '*/*/'];
const LOOSE_FILES = '*.{json,xml,html,sqlite,db}';

/** The reports of a project, and of its modules two folders down. */
export function searchProject(folder: string, tools: Framework[] = Object.values(frameworks)): string[] {
  return newestRuns(glob(folder, inModules(tools)));
}

/** As for a project, but the folder may also be a tool's own, or any with reports in it. */
export function searchFolder(folder: string, only?: Framework): string[] {
  const tools = only ? [only] : Object.values(frameworks);
  const ends = tools.flatMap(({ places }) => places.flatMap(endsOf));
  return newestRuns(glob(folder, [...inModules(tools), ...ends, ...(only ? [] : [LOOSE_FILES])]));
}

function inModules(tools: Framework[]): string[] {
  // Names such as `report.json` and `*.sqlite` are too common to be worth opening in every folder.
  const isCommon = (place: string): boolean => /^[^/]*[*+][^/]*$/.test(place);
  const places = tools.flatMap((tool) => tool.places);
  return places.flatMap((place) => (isCommon(place) ? place : MODULE_FOLDERS.map((module) => module + place)));
}

/** `a/b/c` gives `b/c` and `c`. */
function endsOf(place: string): string[] {
  return Array.from(place.matchAll(/\/(?![^{]*\})/g), ({ index }) => place.slice(index + 1));
}

function glob(cwd: string, patterns: string[]): string[] {
  const ignore = ['**/node_modules', '**/mutants.out.old'];
  return globSync(patterns, { cwd, ignore, absolute: true, expandDirectories: false, deep: 8 });
}

function newestRuns(files: string[]): string[] {
  const runs = Object.values(frameworks).flatMap(({ run }) => run ?? []);
  const seriesOf = (file: string): string => file.replace(runs.find((run) => run.test(file)) ?? /$/, '*');
  const changed = new Map(files.map((file) => [file, fs.statSync(file).mtimeMs]));
  const oldestFirst = files.sort().sort((a, b) => changed.get(a)! - changed.get(b)!);
  return [...new Map(oldestFirst.map((file) => [seriesOf(file), file])).values()].sort();
}
