// Switches a statement, a case or a function's body: `if (hit(1)) { edited } else { original }`.
import { isDirective } from '../nodes.ts';
import { caseBodyStart } from '../rewriting.ts';
import { type JsSite, textOf } from '../sites.ts';
import { editedCopy, onOneLine } from './copies.ts';
import { type Branch, type Draft, isOn, wrap } from './draft.ts';
import { isFunctionBody } from './places.ts';

/** What would mean something else in a function of its own, or that a compiler would rather not see twice. */
const STAYS_PUT = /\b(?:await|yield|arguments|eval|super|new|import|require)\b|[{`]|\/[/*]/;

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
    .map((branch) => {
      const copy = editedCopy(draft, branch).slice(start - place.start);
      return `if (${isOn(draft, branch)}) {${copy === '{}' ? spinIn(draft, place) : copy}} else `;
    })
    .join('');
  if (start === place.end) draft.code.appendLeft(start, `${tests};`);
  // Only a block can follow `try`, `catch` and `finally`.
  else if (node.type === 'BlockStatement') wrap(draft, place, `{${tests}`, '}');
  else wrap(draft, { start, end: place.end }, ` ${tests}{`, '}');
}

/** What stands for an emptied block. Where that leaves a loop with only its condition, the runtime gets to see it. */
function spinIn({ hooks }: Draft, block: JsSite): string {
  const loop = block.parent?.node;
  const onlyTests = /^(?:Do)?WhileStatement$/.test(loop?.type ?? '') || (loop?.type === 'ForStatement' && !loop.update);
  const condition = onlyTests && 'test' in loop! && loop.test ? textOf(block, loop.test) : undefined;
  if (condition === undefined || STAYS_PUT.test(condition)) return '';
  const self = /\bthis\b/.test(condition) ? ', this' : '';
  return `${hooks('spin')}(function () { return (${onOneLine(condition)}); }${self});`;
}
