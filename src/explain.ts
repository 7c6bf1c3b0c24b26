// Describes a project's operators and filters, those of its plugins included.
import { listFiles } from './config/project-files.ts';
import type { Settings } from './config/settings.ts';
import { languageOf, loadCatalogues, unknownOperator } from './languages/index.ts';
import type { Filter } from './mutants/filter.ts';
import { filterWords } from './mutants/filter-selection.ts';
import { type Operator, type Site, summaryOf } from './mutants/operator.ts';
import { type Catalogue, operatorsNamed, operatorWords } from './mutants/selection.ts';
import { loadPlugins } from './plugins/load.ts';

/** One operator or filter in full, or a line for each operator that the word selects. No word lists everything. */
export async function describeWord(settings: Settings, word: string | undefined): Promise<string> {
  const { used, all } = await cataloguesOf(settings);
  if (word === undefined) {
    const filters = list(used.flatMap((each) => each.filters ?? []).map(({ name, reason }) => [name, reason]));
    return `Operators:\n${listOperators(used.flatMap(({ operators }) => operators))}\n\nFilters:\n${filters}`;
  }

  const named = (catalogues: Catalogue<Site>[]): Operator<Site>[] =>
    catalogues.flatMap((catalogue) => operatorsNamed(catalogue, word));
  const operators = named(used).length > 0 ? named(used) : named(all);
  const [first] = operators;
  if (first) return operators.every(({ id }) => id === first.id) ? describeOperator(first) : listOperators(operators);

  const filter = [...used, ...all]
    .flatMap(({ filters = [] }) => filters)
    .find(({ name }) => name.toLowerCase() === word.toLowerCase());
  if (filter) return describeFilter(filter);
  throw unknownOperator(word, [...all.flatMap(operatorWords), ...all.flatMap(filterWords)]);
}

/** `used` are those of the languages that the project has files in, the commonest first. */
async function cataloguesOf(settings: Settings): Promise<Record<'used' | 'all', Catalogue<Site>[]>> {
  const catalogues = await loadCatalogues(await loadPlugins(settings));
  const languages = (await listFiles(settings.root)).map(languageOf);
  const used = [...catalogues]
    .map(([language, catalogue]) => ({ catalogue, files: languages.filter((each) => each === language).length }))
    .filter(({ files }) => files > 0)
    .toSorted((a, b) => b.files - a.files)
    .map(({ catalogue }) => catalogue);
  const all = [...catalogues.values()];
  return { all, used: used.length > 0 ? used : all };
}

function describeOperator({
  id,
  tier = 'defaults',
  plugin,
  strykerName,
  explanation,
  example,
}: Operator<Site>): string {
  const facts = [`in ${tier}`, plugin && `from ${plugin}`, strykerName && `reported as ${strykerName}`].filter(Boolean);
  const marked = (mark: string, code: string): string => code.replaceAll(/^/gm, `  ${mark} `);
  const use = tier === 'defaults' ? `Turn it off with --operators defaults,-` : `Turn it on with --operators defaults,`;
  return [
    `${id} (${facts.join(', ')})`,
    explanation,
    `${marked('-', example.before)}\n${marked('+', example.after)}`,
    use + id,
  ].join('\n\n');
}

function describeFilter({ name, reason, plugin, status = 'Ignored' }: Filter<Site>): string {
  const [origin, use] = plugin ? [`from ${plugin}`, 'on with --filters='] : ['in defaults', 'off with --filters=-'];
  return `${name} (a filter, ${origin})\n\nLists a mutant as ${status}: ${reason}.\n\nTurn it ${use}${name}`;
}

function listOperators(operators: readonly Operator<Site>[]): string {
  const note = ({ tier }: Operator<Site>): string => (tier === 'stronger' ? ' (stronger)' : '');
  return list(operators.map((operator) => [operator.id, summaryOf(operator) + note(operator)]));
}

/** By name, and each name once. */
function list(entries: [name: string, text: string][]): string {
  const rows = [...new Map(entries.toReversed())].toSorted(([a], [b]) => (a < b ? -1 : 1));
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`).join('\n');
}
