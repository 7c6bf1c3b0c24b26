// Lists the classes that a suite's patterns choose, in the order in which they run.
import picomatch from 'picomatch';
import type { Build } from '../../builds/model.ts';
import { isPicked } from '../../builds/pit.ts';
import { filesUnder } from '../../builds/sources.ts';
import type { Layout } from './layout.ts';

export function testClassesOf(suite: Build['suites'][number], { locate }: Layout): string[] {
  const wanted = suite.includes.filter((patterns) => patterns.length > 0).map(matcherOf);
  const isExcluded = matcherOf(suite.excludes);
  const names = suite.classFolders
    .flatMap((folder) => filesUnder(locate(folder)))
    .filter((file) => /^[^-]+\.class$/.test(file) && wanted.every((matches) => matches(file)) && !isExcluded(file))
    .map((file) => file.slice(0, -'.class'.length).replaceAll('/', '.'))
    .filter((name) => isPicked(name, suite.pit?.targetTests, suite.pit?.excludedTestClasses))
    .sort();
  return suite.isReversed ? names.reverse() : names;
}

function matcherOf(patterns: readonly string[]): (file: string) => boolean {
  const matchers = patterns.map((pattern): ((file: string) => boolean) => {
    const source = /^%regex\[(.*)\]$/.exec(pattern)?.[1];
    if (source === undefined) return picomatch(pattern.replace(/\/$/, '/**'), { dot: true });
    const regex = new RegExp(`^(?:${source})$`);
    return (file) => regex.test(file);
  });
  return (file) => matchers.some((matches) => matches(file));
}
