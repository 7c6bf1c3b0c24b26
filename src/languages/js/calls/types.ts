// Asks the project's TypeScript what the object of a call is, and whether another call would fit there.
import fs from 'node:fs';
import { builtinModules } from 'node:module';
import path from 'node:path';
import { UserError } from '../../../errors.ts';
import type { SourceText } from '../../../mutants/mutant.ts';
import { relativePath, withSlashes } from '../../../slashes.ts';
import type { JsSite } from '../sites.ts';
import { type Checking, isVague, type SyntaxNode, type Type } from '../typecheck/checker.ts';
import { type Compiler, openCompiler, typeScriptVersion } from '../typecheck/compiler.ts';

export interface TypedCall {
  /** The object's type, those that it extends, and the one that declares the method. */
  owners: { name: string; modules: readonly string[] }[];
  /** These two give the reason why the types would not fit, if there is one. */
  objectToKeeping(part: 'object' | 'argument'): string | undefined;
  objectToCalling(method: string): string | undefined;
}

/** Gives nothing where the type is not known. */
export type Types = (call: JsSite) => TypedCall | undefined;

const CALL_SIGNATURES = 0;

/** Starts no compiler until it is first asked. A file's tsconfig is the given one, or else the nearest. */
export function openTypes(
  { root, tsconfig }: { root: string; tsconfig: string },
  sources: readonly SourceText[],
  notices: string[],
): { types: Types; close(): void } {
  const absolute = (file: string): string => withSlashes(path.resolve(root, file));
  const compilers = new Map<string, Compiler | undefined>();
  const open = (config: string): Compiler | undefined => {
    if (!fs.existsSync(config) || typeScriptVersion(config) === undefined) return undefined;
    try {
      return openCompiler(config, new Map(sources.map(({ file, text }) => [absolute(file), text])));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notices.push(`Rules are matched without types. ${error.message}`);
      return undefined;
    }
  };
  const types: Types = (site) => {
    const { file } = site.source;
    for (const config of [tsconfig, ...foldersAround(file).map((folder) => `${folder}/tsconfig.json`)].map(absolute)) {
      if (!compilers.has(config)) compilers.set(config, open(config));
      const checking = compilers.get(config)?.checking(absolute(file));
      if (checking) return typedCall(checking, site, root);
    }
    return undefined;
  };
  return { types, close: () => compilers.forEach((compiler) => compiler?.close()) };
}

function typedCall(checking: Checking, site: JsSite, root: string): TypedCall | undefined {
  const { checker, partsOf, declarationsOf } = checking;
  const call = nodeAt(checking.source, site.end, ({ arguments: given, expression }) => !!given && !!expression?.name);
  const objectNode = call?.expression?.expression;
  const object = objectNode && checker.getNonNullableType(checker.getTypeAtLocation(objectNode));
  if (!call || !object || isVague(object)) return undefined;

  const apparent = checker.getApparentType(object);
  const member = (name: string) => checker.getPropertyOfType(apparent, name);
  const result = checker.getTypeAtLocation(call);
  const symbolsOf = (type: Type) => partsOf(type).flatMap((part) => checker.getApparentType(part).getSymbol() ?? []);
  // As on the JVM, type arguments do not count: a filter may narrow them.
  const fits = (type: Type): boolean =>
    isVague(result) ||
    partsOf(type).some((part) => isVague(part) || part.isTypeParameter()) ||
    checker.isTypeAssignableTo(type, result) ||
    symbolsOf(type).some((symbol) => symbolsOf(result).includes(symbol));
  const misfit = (subject: string, type: Type): string =>
    `${subject} ${checker.typeToString(type)}, where the call gives ${checker.typeToString(result)}`;

  const lineage = new Set(symbolsOf(apparent));
  for (const symbol of lineage) {
    const declared = checker.getDeclaredTypeOfSymbol(symbol);
    for (const base of declared.getBaseTypes() ?? []) for (const each of symbolsOf(base)) lineage.add(each);
  }
  const method = member(call.expression!.name!.text);
  const declarations = [
    ...[...lineage].flatMap(declarationsOf),
    ...(method ? declarationsOf(method) : []).map(holderOf),
  ];
  return {
    owners: declarations.flatMap((node) =>
      node?.name ? { name: node.name.text, modules: modulesOf(node.getSourceFile().fileName, root) } : [],
    ),
    objectToKeeping(part) {
      const [first] = call.arguments!;
      const kept = part === 'object' ? object : first && checker.getTypeAtLocation(first);
      return !kept || fits(kept) ? undefined : misfit(`the ${part} is`, kept);
    },
    objectToCalling(name) {
      const other = member(name);
      if (!other) return `${checker.typeToString(object)} has no method ${name}`;
      const signatures = checker.getSignaturesOfType(checker.getTypeOfSymbol(other), CALL_SIGNATURES);
      const results = signatures.map((signature) => checker.getReturnTypeOfSignature(signature));
      return results.length === 0 || results.some(fits) ? undefined : misfit(`${name} gives`, results[0]!);
    },
  };
}

/** The interface, class or type alias that a member is written in. */
function holderOf({ parent }: SyntaxNode): SyntaxNode | undefined {
  return parent?.name ? parent : parent?.parent;
}

function nodeAt(node: SyntaxNode, end: number, test: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
  if (node.pos >= end || node.end < end) return undefined;
  return node.end === end && test(node) ? node : node.forEachChild((child) => nodeAt(child, end, test));
}

/** The names by which a rule can refer to a file: its path in the project, and its package. */
function modulesOf(file: string, root: string): string[] {
  const names = foldersAround(file).flatMap((folder) => {
    const manifest = `${folder}/package.json`;
    return (fs.existsSync(manifest) && /"name"\s*:\s*"([^"]+)"/.exec(fs.readFileSync(manifest, 'utf8'))?.[1]) || [];
  });
  const name = (names[0] ?? '').replace(/^@types\/(.+)__/, '@$1/').replace(/^@types\//, '');
  return [`./${relativePath(root, file)}`, ...(name === 'node' ? builtinModules : [name])];
}

/** The nearest first. */
function foldersAround(file: string): string[] {
  const folder = path.posix.dirname(file);
  return folder === file ? [] : [folder, ...foldersAround(folder)];
}
