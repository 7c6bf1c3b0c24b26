// Completes a change that a plugin asks for. Whether it is viable is for the compiler to say, once all are known.
import type { Change } from '../../mutants/operator.ts';
import { precedenceOfText } from './fit.ts';
import type { JavaSite } from './sites.ts';
import { tokenize } from './tokens.ts';

export function vet(site: JavaSite, change: Change): Change {
  const { tokens } = tokenize(change.replacement);
  // A comment at the end would take the rest of the line with it.
  const isOpen = /\/\/.*$/.test(change.replacement.slice(tokens.at(-1)?.end ?? 0));
  const code = change.replacement + (isOpen ? '\n' : '');
  // Where only one statement may stand, a second would fall outside, and an `if` could take an `else`.
  const isAlone = /^(?:statement|thenStatement|elseStatement)$/.test(site.key);
  const needsBraces =
    isAlone && (tokens[0]?.value === 'if' || tokens.slice(0, -1).some(({ value }) => value === ';' || value === '}'));
  return { precedence: precedenceOfText(code), ...change, replacement: needsBraces ? `{ ${code} }` : code };
}
