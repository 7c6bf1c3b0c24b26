// Finds the edits that matter even if their place never runs, because they add or remove a declaration.
import type { Node } from 'oxc-parser';
import { holds, narrowed } from '../../../mutants/edits.ts';
import type { Mutant, Range } from '../../../mutants/mutant.ts';
import { declaredNames } from '../names.ts';
import { forEachChild, isFunction, walk } from '../nodes.ts';
import { closest, type JsSite } from '../sites.ts';

/** Whether the edit, inside a statement or a case, can change what a name means outside it. */
export function changesScope(place: JsSite, mutant: Mutant): boolean {
  const edit = narrowed(place.source.text, mutant);
  if (/\b(?:var|function)\b/.test(edit.replacement)) return true;
  if (place.node.type === 'SwitchCase' && sharesNames(place, place.node.consequent, edit.replacement)) return true;

  const removed = hoistedDeclarations(place.node)
    .filter(({ start, end }) => start < edit.end && edit.start < end)
    .flatMap(declaredNames);
  if (removed.length === 0) return false;
  const scope = closest(place, ({ node }) => isVarScope(node))?.node;
  // Other scripts can see a top-level `var`.
  if (!scope || scope.type === 'Program') return true;
  const stillDeclared = new Set([
    ...(isFunction(scope) ? scope.params.flatMap(declaredNames) : []),
    ...hoistedDeclarations(scope)
      .filter((declaration) => declaration.type === 'VariableDeclaration' && !holds(place, declaration))
      .flatMap(declaredNames),
  ]);
  const lost = removed.filter((name) => !stillDeclared.has(name));
  return mentionsOutside(scope, place, lost);
}

/** The cases of a switch share one scope, and the conditional would give this case its own. */
function sharesNames(place: JsSite, statements: readonly Node[], added: string): boolean {
  if (/\b(?:let|const|class|enum)\b/.test(added) || !place.parent) return true;
  const names = statements.filter((node) => node.type !== 'VariableDeclaration' || node.kind !== 'var');
  const body = { start: statements[0]?.start ?? place.end, end: place.end };
  return mentionsOutside(place.parent.node, body, names.flatMap(declaredNames));
}

/** Includes functions declared in blocks, which sloppy code hoists as it does a `var`. */
function hoistedDeclarations(root: Node): Node[] {
  const found: Node[] = [];
  walk(root, (node) => {
    if (node === root) return true;
    if (node.type === 'VariableDeclaration' ? node.kind === 'var' : node.type === 'FunctionDeclaration') {
      found.push(node);
    }
    return !isVarScope(node);
  });
  return found;
}

function mentionsOutside(node: Node, range: Range, names: readonly string[]): boolean {
  if (names.length === 0 || holds(range, node)) return false;
  const isName = node.type === 'Identifier' || node.type === 'JSXIdentifier';
  let found = isName && (node.name === 'eval' || names.includes(node.name));
  forEachChild(node, (child, key) => {
    const isPropertyName = (key === 'key' || key === 'property') && 'computed' in node && !node.computed;
    found ||= !isPropertyName && mentionsOutside(child, range, names);
  });
  return found;
}

function isVarScope(node: Node): boolean {
  return isFunction(node) || node.type === 'Program' || node.type === 'StaticBlock' || node.type === 'TSModuleBlock';
}
