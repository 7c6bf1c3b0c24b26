// Works out from the syntax how far each mutant's effect on types can spread.
import type { Node } from 'oxc-parser';
import { holds } from '../../../mutants/edits.ts';
import type { Mutant, Range, Source } from '../../../mutants/mutant.ts';
import { assignedBy, namesDeclaredIn, variablesIn } from '../names.ts';
import { isFunction, walk } from '../nodes.ts';
import { isTypeScript, parse } from '../parse.ts';

export interface Suspect {
  mutant: Mutant;
  /** A function with a written return type: no type outside it depends on the edit. */
  seal?: Range;
}

export function suspectsIn(source: Source): Suspect[] {
  const { program } = parse(source);
  return source.mutants.map((mutant) => {
    const around: Node[] = [];
    walk(program, (node) => (node === program || holds(node, mutant)) && around.push(node) > 0);
    const sealing = isTypeScript(source.file) ? around.findLast((node) => seals(node, mutant)) : undefined;
    // A function's name is left out, since it is other code that makes it unused.
    const start = sealing && isFunction(sealing) ? (sealing.id?.end ?? sealing.start) : undefined;
    const seal = sealing && !assignsOutside(sealing, mutant) ? { start: start!, end: sealing.end } : undefined;
    return { mutant, seal };
  });
}

function seals(node: Node, mutant: Mutant): boolean {
  return isFunction(node) && !!node.returnType && !!node.body && holds(node.body, mutant);
}

/** Whether a variable is ever assigned decides how it is narrowed in other functions. */
function assignsOutside(scope: Node, mutant: Mutant): boolean {
  const assigned: string[] = [];
  walk(scope, (node) => {
    const target = holds(mutant, node) ? assignedBy(node) : undefined;
    if (target && target.type !== 'MemberExpression') assigned.push(...variablesIn(target).map(({ name }) => name));
    return node.start < mutant.end && mutant.start < node.end;
  });
  if (assigned.length === 0) return false;
  const own = namesDeclaredIn(scope);
  return assigned.some((name) => !own.has(name));
}
