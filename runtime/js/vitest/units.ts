// A Vitest unit is one test file in one of the configuration's projects.
import path from 'node:path';

export function unitId(project: string, file: string): string {
  return JSON.stringify([project, file.replaceAll(path.sep, '/')]);
}

export function fileOfUnit(id: string): string {
  return (JSON.parse(id) as [string, string])[1];
}
