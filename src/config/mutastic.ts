// Takes the list of plugins from `mutastic.yaml`.
import fs from 'node:fs';
import { parseDocument } from 'yaml';
import { isJar, jarAdvice } from '../plugins/load.ts';
import { readValue } from './options.ts';
import { pathList } from './values.ts';

/** `own` are those of Allele's own settings. Whoever lists some there has been told about jars. */
export function withMutasticPlugins(file: string, own: readonly string[]): { plugins: string[]; notices: string[] } {
  // Its other keys are mutastic's business, and need not be good YAML.
  const [section = ''] = /^\uFEFF?plugins\s*:.*(?:\r?\n(?:[ \t#-].*)?)*/m.exec(fs.readFileSync(file, 'utf8')) ?? [];
  const listed = readValue(pathList, parseDocument(section).toJS()?.plugins ?? [], 'mutastic.yaml: "plugins"');
  return {
    plugins: [...own, ...listed.filter((name) => !isJar(name))],
    notices: own.length > 0 ? [] : listed.filter(isJar).map((name) => `mutastic.yaml: ${jarAdvice(name)}`),
  };
}
