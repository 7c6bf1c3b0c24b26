// Checks a change that a plugin asks for, by parsing the code that it leads to.
import { editedRange } from '../../mutants/edits.ts';
import type { Range } from '../../mutants/mutant.ts';
import type { Change } from '../../mutants/operator.ts';
import { fit } from './fit.ts';
import { expressionIn, mistakesIn } from './fragments.ts';
import { Precedence, precedenceOf } from './precedence.ts';
import { closest, type JsSite, textOf } from './sites.ts';

export function vet(site: JsSite, change: Change): Change {
  const expression = expressionIn(site, change.replacement);
  // What is no expression, such as a spread, is pasted as it is.
  const complete = { ...change, precedence: expression ? precedenceOf(expression) : Precedence.primary };
  if (change.unviable || change.equivalent) return complete;

  const edit = { start: site.start, end: site.end, replacement: fit(site, complete) };
  const scope = topStatementAround(site) ?? { start: 0, end: site.source.text.length };
  const mistakes = mistakesIn(site, editedRange(site.source.text, scope, edit));
  const known = mistakes.length > 0 ? mistakesIn(site, textOf(site, scope)) : [];
  const added = mistakes.find((mistake) => {
    const index = known.indexOf(mistake);
    return index < 0 || !known.splice(index, 1);
  });
  return added === undefined ? complete : { ...complete, unviable: `it does not parse: ${added}` };
}

/** All that needs parsing again, unless the site may declare something for the whole file. */
function topStatementAround(site: JsSite): Range | undefined {
  const isLocal = closest(site, ({ kind }) => /(?:Expression|Literal|BlockStatement)$/.test(kind));
  return isLocal && closest(site, ({ parent }) => parent?.kind === 'Program');
}
