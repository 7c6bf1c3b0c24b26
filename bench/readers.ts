// Times the reading of generated reports at two sizes: `node bench/readers.ts [MUTANTS]`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const PER_FILE = 40;
const INDEX = new URL('../src/reports/read/index.ts', import.meta.url);
const CHILD = `const { readReports } = await import('${INDEX}');
  const started = performance.now();
  const { reports: [{ report }] } = await readReports(['report']);
  const count = Object.values(report.files).flatMap((file) => file.mutants).filter((each) => each.replacement).length;
  console.log(count, 'edits', Math.round(performance.now() - started), 'ms', process.resourceUsage().maxRSS >> 10, 'MB');`;

const lines = Array.from({ length: PER_FILE }, (_, index) => index + 2);
const source = `class A {\n${lines.map((line) => `  int f${line + 100}(int a) { return a + ${line}; }\n`).join('')}}\n`;
const span = (line: number) => ({ start: { line, column: 30 }, end: { line, column: 31 } });
const byFile = (files: string[], value: (file: string) => unknown) =>
  Object.fromEntries(files.map((file) => [file, value(file)]));

const formats: Record<string, (files: string[]) => string> = {
  schema: (files) =>
    JSON.stringify({
      schemaVersion: '2',
      framework: { name: 'StrykerJS' },
      files: byFile(files, (file) => ({
        source,
        mutants: lines.map((line) => {
          const tests = { coveredBy: ['1', '2', '3'], killedBy: ['1'] };
          return {
            id: file + line,
            mutatorName: 'Op',
            status: 'Killed',
            replacement: '-',
            location: span(line),
            ...tests,
          };
        }),
      })),
    }),
  marv: (files) =>
    JSON.stringify(
      byFile(files, () =>
        lines.map((line) => {
          const [Start, End] = [29, 30].map((Char) => ({ Line: line - 1, Char }));
          return { Mutations: [{ Operation: 'Op', Start, End, Status: 'KILLED', Replacement: '-' }] };
        }),
      ),
    ),
  pit(files) {
    const mutation = (file: string, line: number): string =>
      `<mutation status='KILLED'><sourceFile>${file}</sourceFile><mutatedClass>${path.parse(file).name}</mutatedClass>` +
      `<mutatedMethod>f${line}</mutatedMethod><lineNumber>${line}</lineNumber><mutator>pit.MathMutator</mutator>` +
      '<index>5</index><description>Replaced integer addition with subtraction</description></mutation>\n';
    return `<mutations>${files.flatMap((file) => lines.map((line) => mutation(file, line))).join('')}</mutations>`;
  },
};

const most = Number(process.argv[2] ?? 200_000);
for (const count of [most / 4, most]) {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'allele-readers-'));
  const files = Array.from({ length: count / PER_FILE }, (_, index) => `A${index}.java`);
  for (const file of files) fs.writeFileSync(path.join(cwd, file), source);
  for (const [name, make] of Object.entries(formats)) {
    fs.writeFileSync(path.join(cwd, 'report'), make(files));
    process.stdout.write(`${name}: ${execFileSync(process.execPath, ['--input-type=module', '-e', CHILD], { cwd })}`);
  }
  fs.rmSync(cwd, { recursive: true });
}
