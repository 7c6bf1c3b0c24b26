// Java projects for tests, and their verdicts in a form that a test can spell out.
import fs from 'node:fs';
import path from 'node:path';
import { createProject, mutantsIn } from '../project.ts';

export function javaProject(files: Record<string, string>) {
  const project = createProject(files, { packages: {} });
  for (const name of ['package.json', 'node_modules'])
    if (!(name in files)) fs.rmSync(path.join(project.root, name), { recursive: true });
  return project;
}

/** The statuses of a file's mutants, each after its replacement, by the line that they start on. */
export function byLine(report, name: string): Record<string, string> {
  const lines: Record<string, string> = {};
  for (const { file, location, replacement, status } of mutantsIn(report).filter((each) => each.file.endsWith(name))) {
    const line = report.files[file].source.split('\n')[location.start.line - 1].trim();
    lines[line] = `${lines[line] ? `${lines[line]} | ` : ''}${replacement} ${status}`;
  }
  return lines;
}

export const JUPITER = 'import static org.junit.jupiter.api.Assertions.*;\nimport org.junit.jupiter.api.*;\n';
