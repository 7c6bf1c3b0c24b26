// Finds mutants with plugins, in this process, for tests.
import fs from 'node:fs';
import path from 'node:path';
import { findMutants, languageOf } from '../../src/languages/index.ts';
import { loadPlugins } from '../../src/plugins/load.ts';
import { repository } from '../project.ts';

export const example = (name) => fs.readFileSync(path.join(repository, 'examples/plugins', name), 'utf8');

/** One rule, as the lines of a rules file. */
export function rule(id, owners, methods, rewrite) {
  const fields = { id, explanation: 'Changes a call.', owners, methods, rewrite, headline: 'a gap', help: 'a test' };
  return Object.entries(fields)
    .map(([field, value], index) => `${index === 0 ? '-' : ' '} ${field}: ${value}\n`)
    .join('');
}

/** Each mutant as `original → replacement`, followed by the reason if it is set aside. */
export async function changesIn(project, files, { plugins, ...choice }) {
  const { root } = project;
  const texts = files.filter(languageOf).map((file) => ({ file, text: project.read(file) }));
  const { sources } = await findMutants(texts, { ...choice, root, plugins: await loadPlugins({ root, plugins }) });
  return sources.flatMap(({ text, mutants }) =>
    mutants.map(
      ({ start, end, replacement, setAside }) =>
        `${text.slice(start, end)} → ${replacement}${setAside ? ` (${setAside.reason})` : ''}`,
    ),
  );
}

/** The mutants as `original → replacement`, by the name of the filter that took them, or else under `run`. */
export async function sorted(text, { file = 'a.ts', operators = ['defaults'], filters = [] } = {}) {
  const { sources } = await findMutants([{ file, text }], { operators, filters });
  const groups = {};
  for (const { start, end, replacement, setAside } of sources[0].mutants) {
    (groups[setAside?.reason.split(':')[0] ?? 'run'] ??= []).push(`${text.slice(start, end)} → ${replacement}`);
  }
  return groups;
}
