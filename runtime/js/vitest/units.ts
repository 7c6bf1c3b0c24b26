// A Vitest unit is one test file in one of the configuration's projects.
import { withSlashes } from '../../../src/slashes.ts';

export function unitId(project: string, file: string): string {
  return JSON.stringify([project, withSlashes(file)]);
}

export function fileOfUnit(id: string): string {
  return (JSON.parse(id) as [string, string])[1];
}
