// The built-in filters for JavaScript. The first that rejects a mutant gives it its name.
import { builtInFilters } from '../../../mutants/built-in-filters.ts';
import { isGenerated } from '../machine-written.ts';
import type { JsSite } from '../sites.ts';
import { onlyChangesAssertion } from './assertions.ts';
import { isDevelopmentTest, isInDevelopmentWarning, onlyChangesLog } from './logging.ts';
import { changesNothing } from './no-op.ts';

export const filters = builtInFilters<JsSite>({
  generated: ({ source }) => isGenerated(source),
  'no-op': changesNothing,
  assertions: onlyChangesAssertion,
  development: (site, mutant) => onlyChangesLog(site, mutant) && isInDevelopmentWarning(site),
  logging: (site, mutant) =>
    onlyChangesLog(site, mutant) && !isDevelopmentTest(site) && !onlyChangesAssertion(site, mutant),
});
