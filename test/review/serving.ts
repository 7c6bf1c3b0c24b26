// Starts `allele review` in a test's project, and makes reports for it.
import type { createProject } from '../project.ts';

export async function serve(project: ReturnType<typeof createProject>, ...args: string[]) {
  const server = project.start(['review', '--port', '0', ...args]);
  const url = await new Promise<string>((resolve, reject) => {
    server.stdout.once('data', (text) => resolve(/http\S+/.exec(text)![0]));
    server.finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  const get = async (name: string) => (await fetch(`${url}api/resource?${new URLSearchParams({ name })}`)).json();
  const post = (name: string, body: object) =>
    fetch(`${url}api/${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
  return Object.assign(server, { url, port: new URL(url).port, get, post });
}

/** A report of StrykerJS, in which each line of each file has one mutant, of its first `a`. */
export function strykerReport(files: Record<string, string>, fields: (line: number) => object = () => ({})) {
  const resultOf = (source: string) => ({
    language: 'javascript',
    source,
    mutants: source.split('\n').map((text, at) => {
      const start = { line: at + 1, column: text.indexOf('a') + 1 };
      const location = { start, end: { ...start, column: start.column + 1 } };
      return { id: `${at}`, mutatorName: 'Letter', replacement: 'b', status: 'Survived', location, ...fields(at + 1) };
    }),
  });
  return {
    schemaVersion: '2',
    framework: { name: 'StrykerJS' },
    thresholds: { high: 80, low: 60 },
    files: Object.fromEntries(Object.entries(files).map(([file, source]) => [file, resultOf(source)])),
  };
}
