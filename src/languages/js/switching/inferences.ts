// Finds the edits that change what a framework's compiler infers, which a switch cannot do at run time.
import type { Node } from 'oxc-parser';
import { holds, narrowed } from '../../../mutants/edits.ts';
import type { Range } from '../../../mutants/mutant.ts';
import { compilerInputIn, isSvelte } from '../compiler-input.ts';
import { isComponent } from '../markup.ts';
import { assignedBy, declaredNames, mentions, type Name, variablesIn } from '../names.ts';
import { dottedName, isFunction, walk } from '../nodes.ts';
import type { Script } from '../scripts.ts';
import type { Branch } from './draft.ts';
import { sharesLeftOperand } from './expressions.ts';

/** Something that the compiler concludes as long as one of these pieces of code is there. */
interface Inference {
  grounds: readonly Range[];
  /** What a replacement must hold to be a ground itself. */
  word?: string;
}

/** `scripts` are all those of the file, which share their top-level names. */
export function inferenceGuard(script: Script, scripts: readonly Script[]): (branch: Branch) => boolean {
  const { file, program } = script;
  const constants = constantsRead(scripts);
  const reactions = isSvelte(file) ? program.body.filter(isReaction) : [];
  const inferences = [
    ...(isComponent(file) ? [topLevelAwait(program)] : []),
    ...(isSvelte(file)
      ? [...runesAndStores(program), ...stateFields(program), ...reactions.flatMap(dependencies)]
      : []),
  ];
  return (branch) => {
    const { mutant, place } = branch;
    if (constants.some((constant) => holds(constant, mutant))) return true;
    // A `$:` counts only at the top level, and the variable that holds a shared operand would become reactive.
    if (
      reactions.some((reaction) => reaction === place.node || (holds(reaction, place) && sharesLeftOperand(branch)))
    ) {
      return true;
    }
    return inferences.some(
      ({ grounds, word }) =>
        grounds.length > 0 &&
        grounds.every((ground) => holds(mutant, ground)) &&
        !(word === undefined ? keeps(script.text, branch, grounds) : mentions(mutant.replacement, word)),
    );
  };
}

function keeps(text: string, { mutant }: Branch, grounds: readonly Range[]): boolean {
  const edit = narrowed(text, mutant);
  return grounds.some(({ start, end }) => end <= edit.start || edit.end <= start);
}

/** The top-level constants that a macro or a decorator's metadata refers to, which the compiler must work out. */
function constantsRead(scripts: readonly Script[]): Node[] {
  const names = new Set<string>();
  const note = (node: Node): void => variablesIn(node).forEach(({ name }) => names.add(name));
  for (const { file, program } of scripts) {
    const isRead = compilerInputIn(file, program);
    walk(program, (node) => {
      if (isRead(node)) note(node);
      return !isRead(node);
    });
  }
  const declarators = scripts
    .flatMap(({ program }) => program.body)
    .map((node) => (node.type === 'ExportNamedDeclaration' ? node.declaration : node))
    .flatMap((node) => (node?.type === 'VariableDeclaration' && node.kind === 'const' ? node.declarations : []));
  // A constant can be made only of earlier ones.
  return declarators.toReversed().filter(({ id, init }) => {
    if (!init || isFunction(init) || !declaredNames(id).some((name) => names.has(name))) return false;
    note(init);
    return true;
  });
}

/** It makes the whole component asynchronous. */
function topLevelAwait(program: Node): Inference {
  const grounds: Node[] = [];
  walk(program, (node) => {
    if (node.type === 'AwaitExpression') grounds.push(node);
    return !isFunction(node);
  });
  return { grounds, word: 'await' };
}

/** A rune decides the component's mode, and a `$store` makes it subscribe. */
function runesAndStores(program: Node): Inference[] {
  return byName(variablesIn(program).filter(({ name }) => name.startsWith('$')));
}

/** `this.a = $state()` in a constructor declares a field. */
function stateFields(program: Node): Inference[] {
  const inferences: Inference[] = [];
  walk(program, (node) => {
    const value = node.type === 'AssignmentExpression' && node.right;
    const callee = value && value.type === 'CallExpression' && dottedName(value.callee);
    if (callee && /^\$(?:state|derived)\b/.test(callee)) inferences.push({ grounds: [node] });
    return true;
  });
  return inferences;
}

function isReaction(node: Node): boolean {
  return node.type === 'LabeledStatement' && node.label.name === '$';
}

/** A `$:` statement runs again when a variable that it reads changes, and before those that read what it assigns. */
function dependencies(reaction: Node): Inference[] {
  const written = new Set<Name>();
  walk(reaction, (node) => {
    const target = assignedBy(node);
    for (const name of target ? variablesIn(target) : []) written.add(name);
    return true;
  });
  return [...byName(variablesIn(reaction).filter((name) => !written.has(name))), ...byName([...written])];
}

function byName(names: readonly Name[]): Inference[] {
  const words = new Set(names.map(({ name }) => name));
  return [...words].map((word) => ({ word, grounds: names.filter(({ name }) => name === word) }));
}
