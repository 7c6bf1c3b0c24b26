// Switches a statement, a case or a function's body: `if (hit(1)) { edited } else { original }`.
import { isDirective } from '../nodes.ts';
import { caseBodyStart } from '../rewriting.ts';
import type { JsSite } from '../sites.ts';
import { editedCopy } from './copies.ts';
import { type Branch, type Draft, isOn, wrap } from './draft.ts';
import { isFunctionBody } from './places.ts';

export function switchStatement(draft: Draft, place: JsSite, branches: readonly Branch[]): void {
  const { node } = place;
  if (node.type === 'BlockStatement' && isFunctionBody(place)) {
    // The original statements stay where they are, so that their declarations keep their scope.
    const afterDirectives = node.body.findLast(isDirective)?.end ?? node.start + 1;
    draft.code.appendLeft(afterDirectives, branches.map((branch) => `;if (${isOn(draft, branch)}) return;`).join(''));
    return;
  }
  const start = node.type === 'SwitchCase' ? caseBodyStart({ ...place, node }) : place.start;
  const tests = branches
    .map((branch) => `if (${isOn(draft, branch)}) {${editedCopy(draft, branch).slice(start - place.start)}} else `)
    .join('');
  if (start === place.end) draft.code.appendLeft(start, `${tests};`);
  // Only a block can follow `try`, `catch` and `finally`.
  else if (node.type === 'BlockStatement') wrap(draft, place, `{${tests}`, '}');
  else wrap(draft, { start, end: place.end }, ` ${tests}{`, '}');
}
