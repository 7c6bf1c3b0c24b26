// Lists the nodes of a file that may be mutated, each with its surroundings.
import type { Node, Program } from 'oxc-parser';
import { withChild } from '../../mutants/fingerprint.ts';
import { MAX_DEPTH, tooDeep } from '../../mutants/limits.ts';
import type { Range, SourceText } from '../../mutants/mutant.ts';
import type { Site } from '../../mutants/operator.ts';
import { compilerInputIn } from './compiler-input.ts';
import { definitionNamer, TOP_LEVEL } from './definitions.ts';
import { isLayout, ownFingerprint } from './fingerprint.ts';
import { forEachChild, unparenthesized } from './nodes.ts';
import { isOffLimits } from './off-limits.ts';
import type { Syntax } from './parse.ts';

/** An ESTree node. Parentheses are no sites: they show only as `parenthesized`. */
export interface JsSite<N extends Node = Node> extends Site {
  kind: Node['type'];
  node: N;
  parent: JsSite | undefined;
  /** The field of the parent's node that holds this one. */
  key: string;
  parenthesized: boolean;
  source: SourceText & Partial<Pick<Syntax, 'parsed'>> & { extension?: string };
}

/** The program comes first, and each site before those inside it. */
export function sitesOf(source: JsSite['source'], program: Program): JsSite[] {
  const sites: JsSite[] = [];
  const definitionOf = definitionNamer();
  const isCompilerInput = compilerInputIn(source.file, program);

  function visit(written: Node, parent: JsSite | undefined, key: string, depth: number): void {
    if (depth > MAX_DEPTH) throw tooDeep(source, written.start);
    const node = unparenthesized(written);
    if (parent && (isOffLimits(node, parent.node, key) || isCompilerInput(node))) return;
    const site: JsSite = {
      kind: node.type,
      start: node.start,
      end: node.end,
      definition: parent ? definitionOf(node, parent) : TOP_LEVEL,
      fingerprint: ownFingerprint(node, key),
      node,
      parent,
      key,
      parenthesized: node !== written,
      source,
    };
    sites.push(site);
    forEachChild(node, (child, childKey) => visit(child, site, childKey, depth + 1));
    if (parent && !isLayout(node)) parent.fingerprint = withChild(parent.fingerprint, site.fingerprint);
  }

  visit(program, undefined, '', 0);
  return sites;
}

/** The source text of a range in the site's file. */
export function textOf(site: JsSite, range: Range = site): string {
  return site.source.text.slice(range.start, range.end);
}

export function programOf(site: JsSite): Program {
  return closest(site, ({ parent }) => !parent)!.node as Program;
}

/** The nearest site around this one, or itself, that passes the test. */
export function closest(site: JsSite | undefined, test: (site: JsSite) => boolean): JsSite | undefined {
  let current = site;
  while (current && !test(current)) current = current.parent;
  return current;
}
