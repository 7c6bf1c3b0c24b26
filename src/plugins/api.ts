// `allele/plugin`: what the author of a code plugin imports.
import type { ClojureSite } from '../languages/clojure/site.ts';
import type { JavaSite } from '../languages/java/sites.ts';
import type { JsSite } from '../languages/js/sites.ts';
import type { NodeOf } from '../languages/js/nodes.ts';
import type { Filter } from '../mutants/filter.ts';
import { type Mutant, mutatedText, type Range } from '../mutants/mutant.ts';
import type { Change as OwnChange, Operator, Site, Words } from '../mutants/operator.ts';

export type { ClojureSite, JavaSite, JsSite, Mutant, Range, Site, Words };
export type Change = Omit<OwnChange, 'precedence'>;

/** What a site is in each language, given its kind. */
interface Sites<Kind> {
  javascript: JsSite<NodeOf<Kind & JsSite['kind']>>;
  java: JavaSite;
  clojure: ClojureSite;
}

export type LanguageName = keyof Sites<string>;
export type SiteOf<Language extends LanguageName, Kind = string> = Sites<Kind>[Language];

export interface PluginOperator<Language extends LanguageName = LanguageName, Kind = string> extends Pick<
  Operator<Site>,
  'id' | 'tier' | 'explanation' | 'example' | 'words'
> {
  language: Language;
  /** The kinds of site to ask it about; every kind if left out. */
  kinds?: readonly Kind[];
  changes(site: SiteOf<Language, Kind>): readonly Change[] | undefined;
}

export interface PluginFilter<S extends Site = Site> extends Omit<Filter<S>, 'plugin'> {
  /** Every language if left out. */
  language?: LanguageName;
}

export function defineOperator<
  Language extends LanguageName,
  const Kind extends SiteOf<Language>['kind'] = SiteOf<Language>['kind'],
>(operator: PluginOperator<Language, Kind>): PluginOperator<Language, Kind> {
  return operator;
}

export function defineFilter<Language extends LanguageName = LanguageName>(
  filter: PluginFilter<SiteOf<Language>> & { language?: Language },
): PluginFilter<SiteOf<Language>> {
  return filter;
}

/** The source text of a site, or of a node or another range in its file. */
export function textOf(site: SiteOf<LanguageName>, { start, end }: Range = site): string {
  return ('source' in site ? site.source : site).text.slice(start, end);
}

const SAMPLE_FILES: Record<LanguageName, string> = {
  javascript: 'sample.ts',
  java: 'Sample.java',
  clojure: 'sample.clj',
};

/**
 * For an operator's tests: `code` with each of its mutants pasted in. One that would not be run gives its reason
 * instead, which starts with `equivalent:` or `unviable:`. The extension of `file` picks a dialect.
 */
export async function mutate<Language extends LanguageName, Kind>(
  operator: PluginOperator<Language, Kind>,
  code: string,
  file = SAMPLE_FILES[operator.language],
): Promise<string[]> {
  const [{ findMutants }, { readExports }] = await Promise.all([
    import('../languages/index.ts'),
    import('./exports.ts'),
  ]);
  const origin = { name: 'under test', file };
  const plugins = [{ ...origin, rules: [], ...readExports(origin, operator) }];
  const choice = { operators: [operator.id], filters: ['-defaults'], plugins };
  const { sources } = await findMutants([{ file, text: code }], choice);
  return sources.flatMap(({ mutants }) => mutants).map((each) => each.setAside?.reason ?? mutatedText(code, each));
}
