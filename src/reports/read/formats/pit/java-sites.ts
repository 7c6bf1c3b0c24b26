// Lists the places in a Java source at which PIT's operators apply, in the order of their bytecode.
import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/java';
import type { SourceFile } from '../../source-file.ts';

export interface Site {
  /** A `jump` is a condition that the bytecode tests. A `result` is an expression that is returned. */
  kind: 'jump' | 'result' | 'operator' | 'call';
  node: SyntaxNode;
  /** For a jump, the condition's value on which it is taken. */
  takenOn?: boolean;
  inLambda: boolean;
  /** The lines of its whole expression. javac may give it any of them. */
  lines: [number, number];
}

const OPERATORS = /^(Binary|Unary|Update|Assignment)Expression$/;
const HOLDS_EXPRESSIONS = /(Statement|Declaration|Declarator|ForSpec|Body|Block|Program)$/;

export function sitesIn(source: SourceFile): Site[] {
  const sites: Site[] = [];
  const textOf = (node: SyntaxNode | undefined): string => (node ? source.text.slice(node.from, node.to) : '');
  const linesOf = ({ from, to }: SyntaxNode): Site['lines'] => [
    source.positionAt(from).line,
    source.positionAt(to).line,
  ];

  /** `takenOn` is given where the node is a condition. */
  function visit(node: SyntaxNode, scope: Pick<Site, 'inLambda' | 'lines'>, takenOn?: boolean): void {
    const parts = partsOf(node);
    const sign = textOf(parts[node.name === 'UnaryExpression' ? 0 : 1]);
    const add = (kind: Site['kind'], at = node): number => sites.push({ kind, node: at, takenOn, ...scope });

    if (node.name === 'ParenthesizedExpression' && parts[1]) return visit(parts[1], scope, takenOn);
    if (node.name === 'UnaryExpression' && sign === '!' && parts[1]) return visit(parts[1], scope, !takenOn);
    if (node.name === 'BinaryExpression' && (sign === '&&' || sign === '||')) {
      visit(parts[0]!, scope, sign === '||');
      return visit(parts.at(-1)!, scope, takenOn ?? false);
    }

    const condition = conditionOf(node, parts);
    const body = node.name === 'LambdaExpression' ? parts.at(-1) : undefined;
    const inLambda = body !== undefined || (scope.inLambda && node.name !== 'ClassBody');
    for (const part of parts) {
      const isRoot = part === body || HOLDS_EXPRESSIONS.test(node.name);
      const inner = { inLambda, lines: isRoot ? linesOf(node.name === 'ReturnStatement' ? node : part) : scope.lines };
      visit(part, inner, part === condition ? node.name === 'DoStatement' : undefined);
    }

    if (OPERATORS.test(node.name)) add('operator');
    if (node.name === 'MethodInvocation') add('call');
    const isComparison = node.name === 'BinaryExpression' && parts[1]?.name === 'CompareOp';
    if (isComparison || (takenOn !== undefined && node.name !== 'BooleanLiteral')) add('jump');
    if (node.name === 'ReturnStatement' && parts.length > 2) add('result', parts[1]);
    if (body && body.name !== 'Block') sites.push({ kind: 'result', node: body, inLambda, lines: linesOf(body) });
  }

  visit(parser.parse(source.text).topNode, { inLambda: false, lines: [1, 1] });
  return sites;
}

/** A node's children, without comments. */
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let part = node.firstChild; part; part = part.nextSibling) if (!part.name.endsWith('Comment')) parts.push(part);
  return parts;
}

function conditionOf({ name }: SyntaxNode, parts: SyntaxNode[]): SyntaxNode | undefined {
  if (name === 'TernaryExpression') return parts[0];
  if (name === 'IfStatement' || name === 'WhileStatement' || name === 'AssertStatement') return parts[1];
  if (name === 'DoStatement') return parts[3];
  if (name !== 'ForSpec') return undefined;
  // A declaration holds its own semicolon.
  const next = parts[parts.findIndex((part) => part.name === ';' || part.name === 'LocalVariableDeclaration') + 1];
  return next && next !== parts[0] && next.name !== ';' ? next : undefined;
}
