// Recognises the code that a framework's compiler reads instead of running it.
import type { Node, Program } from 'oxc-parser';
import { dottedName, keyName, unwrapped } from './nodes.ts';

const VUE_MACROS = /^(?:define(?:Props|Emits|Expose|Options|Slots|Model|Page|PageMeta)|withDefaults)$/;
const SVELTE_DEBUGGING = /^\$inspect\b/;
const ANGULAR_MEMBERS = /^(?:input|model|output|outputFromObservable|(?:view|content)Child(?:ren)?)(?:\.required)?$/;
const COMPILED_DECORATORS = /^@(?:angular|stencil)\//;

export function isSvelte(file: string): boolean {
  return /\.svelte(?:\.[jt]s)?$/.test(file);
}

/** Gives the test for the nodes of one script. */
export function compilerInputIn(file: string, program: Program): (node: Node) => boolean {
  const imported = frameworkImports(program);
  const macros = file.endsWith('.vue') ? VUE_MACROS : isSvelte(file) ? SVELTE_DEBUGGING : undefined;
  if (!macros && imported.size === 0) return () => false;

  /** The name that the framework itself has for what is called. */
  const frameworkName = (callee: Node): string | undefined => {
    const [head = '', ...rest] = dottedName(callee)?.split('.') ?? [];
    const exported = imported.get(head);
    return exported && [...exported, ...rest].join('.');
  };
  const isMacro = (written: Node | null): boolean => {
    const node = written && unwrapped(written);
    if (node?.type !== 'CallExpression') return false;
    if (node.callee.type === 'MemberExpression' && isMacro(node.callee.object)) return true;
    return !!macros?.test(dottedName(node.callee) ?? '') || ANGULAR_MEMBERS.test(frameworkName(node.callee) ?? '');
  };
  return (node) => {
    switch (node.type) {
      case 'Decorator':
        return node.expression.type === 'CallExpression' && frameworkName(node.expression.callee) !== undefined;
      case 'ExpressionStatement':
        return isMacro(node.expression);
      case 'VariableDeclarator':
        // Vue moves the defaults of `const { a = 1 } = defineProps()` into the declaration of the props.
        return isMacro(node.init);
      default:
        return node.type === 'CallExpression' && isMacro(node);
    }
  };
}

/** By local name, the path to each import within its module: one name, or none for the module as a whole. */
function frameworkImports({ body }: Program): Map<string, string[]> {
  const imported = new Map<string, string[]>();
  for (const node of body) {
    if (node.type !== 'ImportDeclaration' || !COMPILED_DECORATORS.test(node.source.value)) continue;
    for (const specifier of node.specifiers) {
      imported.set(specifier.local.name, 'imported' in specifier ? [keyName(specifier.imported) ?? ''] : []);
    }
  }
  return imported;
}
