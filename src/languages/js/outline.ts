// Hashes a file's syntax tree, function by function.
import type { Node, Program } from 'oxc-parser';
import { digest } from '../../digest.ts';
import type { SourceText } from '../../mutants/mutant.ts';
import type { Outline, Part } from '../../mutants/outline.ts';
import { TOP_LEVEL } from './definitions.ts';
import { IMPORT_BY_PATTERN, PRAGMA } from './gist.ts';
import { isComponent, isPage } from './markup.ts';
import { forEachChild, isFunction, isTypeScriptOnly, unwrapped } from './nodes.ts';
import { scriptsOf } from './scripts.ts';
import { sitesOf } from './sites.ts';

const LAYOUT = new Set(['start', 'end', 'raw']);

/** Gives nothing for a file whose markup can change what its scripts mean. */
export function outlineOf(source: SourceText): Outline | undefined {
  if (isPage(source.file) || isComponent(source.file)) return undefined;
  const script = scriptsOf(source)[0]!;
  const definitionOf = new Map(sitesOf(script, script.program).map((site) => [site.node, site.definition]));
  const parts: Part[] = [];
  const definitions: Record<string, string> = Object.create(null);
  const partCounts = new Map<string, number>();

  /** A node in words: for the part that it is in, and for its definition, which takes in the parts. */
  function describe(node: Node, parent: Node, outer: string): [ofPart: string, whole: string] {
    const definition = definitionOf.get(node) ?? outer;
    const isPart = node.type === 'BlockStatement' && isFunction(parent) && node.body.length > 0;
    const turn = partCounts.get(definition) ?? 0;
    if (isPart) partCounts.set(definition, turn + 1);

    let ofPart = ownWords(node);
    let whole = ofPart;
    forEachChild(node, (child, key) => {
      const [childsPart, childsWhole] = describe(child, node, definition);
      ofPart += `${key}(${childsPart})`;
      whole += `${key}(${childsWhole})`;
    });
    if (definition !== outer) whole = definitions[definition] = digest(whole);
    if (!isPart) return [ofPart, whole];
    const name = digest(`${definition}/${turn}`, 5);
    parts.push({ name, start: node.start, end: node.end, hash: digest(ofPart) });
    return [name, whole];
  }

  const { program, comments } = script;
  const statements = program.body.map((node) => ({ node, words: describe(node, program, TOP_LEVEL) }));
  const loose = statements.filter(({ node }) => !node.type.endsWith('Declaration') && !assignsFunction(node));
  definitions[TOP_LEVEL] = digest(loose.map(({ words }) => words[1]).join());
  const pragmas = comments.filter(({ value }) => PRAGMA.test(value)).map(({ value }) => value.replaceAll('\r', ''));
  const frame = inOrderThatMatters(statements.map(({ node, words }) => [node, words[0]]));
  const importsByPattern = IMPORT_BY_PATTERN.test(source.text);
  return { frame: digest([...pragmas, ...frame].join('\n')), parts, definitions, importsByPattern };
}

function ownWords(node: Node): string {
  if (node.type === 'TemplateElement') return JSON.stringify(node.value.raw.replaceAll('\r\n', '\n'));
  if (node.type === 'JSXText') return JSON.stringify(node.value.replaceAll(/\s*\n\s*/g, '\n'));
  if (node.type === 'Literal') return typeof node.value === 'string' ? JSON.stringify(node.value) : node.raw!;
  let words = 'elements' in node ? node.elements.map((element) => (element ? 1 : 0)).join('') : '';
  for (const key in node) {
    const value = node[key as keyof Node] as unknown;
    if (value && typeof value !== 'object' && !LAYOUT.has(key)) words += `${key}=${String(value)} `;
  }
  return words;
}

/** Function declarations are hoisted, and other statements that only define something can swap places. */
function inOrderThatMatters(statements: readonly (readonly [Program['body'][number], string])[]): string[] {
  const hoisted: string[] = [];
  const runs: string[][] = [[]];
  for (const [statement, words] of statements) {
    const node = ('declaration' in statement && statement.declaration) || statement;
    if (node.type === 'FunctionDeclaration') hoisted.push(words);
    else if (onlyDefines(node)) runs.at(-1)!.push(words);
    else runs.push([words], []);
  }
  return [hoisted, ...runs].flatMap((run) => run.toSorted());
}

function onlyDefines(node: Node): boolean {
  if (node.type !== 'VariableDeclaration') return isTypeScriptOnly(node) && node.type !== 'TSEnumDeclaration';
  const isInert = (value: Node): boolean => isFunction(value) || value.type === 'Literal';
  return node.kind === 'const' && node.declarations.every(({ init }) => init && isInert(unwrapped(init)));
}

function assignsFunction(node: Node): boolean {
  const expression = node.type === 'ExpressionStatement' ? node.expression : undefined;
  return expression?.type === 'AssignmentExpression' && isFunction(expression.right);
}
