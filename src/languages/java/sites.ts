// Lists the nodes of a file that may be mutated, each with its surroundings and its type.
import { mixText, NO_FINGERPRINT, withChild } from '../../mutants/fingerprint.ts';
import { MAX_DEPTH, tooDeep } from '../../mutants/limits.ts';
import type { Range, SourceText } from '../../mutants/mutant.ts';
import type { Site } from '../../mutants/operator.ts';
import { type Facts, type JavaSymbol, type JavaType, OPERATORS } from './facts.ts';
import { type Member, memberAt, TOP_LEVEL } from './members.ts';
import { isPrimitive, STRING } from './types.ts';

/** A node of the compiler's tree. Parentheses are no sites: they show only in `outer`. */
export interface JavaSite extends Site {
  /** The name of its interface in `com.sun.source.tree`, without `Tree`: `Binary`, `MethodInvocation`, `If`. */
  kind: string;
  /** One of `Tree.Kind`, which tells `INT_LITERAL` from `STRING_LITERAL`, for one. */
  variant: string;
  /** As the source writes it, for an operation or an assignment. */
  operator: string | undefined;
  /** The name that it declares, is or selects, or a literal's value. */
  name: string;
  /** Of an expression or a variable. */
  type: JavaType | undefined;
  /** What it declares, names or calls. For a lambda, the method that it stands for. */
  symbol: JavaSymbol | undefined;
  /** Whether the compiler works out its value. */
  isConstant: boolean;
  parent: JavaSite | undefined;
  /** The getter of the parent's interface that gives it, without `get`: `leftOperand`, `condition`, `arguments`. */
  key: string;
  /** In order of position. */
  children: JavaSite[];
  /** Its range, with the parentheses around it. */
  outer: Range;
  member: Member | undefined;
  source: JavaFile;
}

export interface JavaFile extends SourceText {
  /** Where each variable is named. */
  uses: ReadonlyMap<JavaSymbol, readonly JavaSite[]>;
}

/** Annotations and the labels of cases take only constants, and nothing there runs. */
const OFF_LIMITS = /^(modifiers|annotations|labels|expressions|defaultValue)$/;
const FOLDS = /^(Binary|Unary|ConditionalExpression|TypeCast)$/;

/** Each site comes before those inside it. */
export function sitesOf({ file, text }: SourceText, facts: Facts, members: readonly Member[]): JavaSite[] {
  const symbols = facts.symbols.map((symbol) => ({ ...symbol, returns: facts.types[symbol.returns ?? -1] }));
  const uses = new Map<JavaSymbol, JavaSite[]>();
  const source = { file, text, uses };
  const all: JavaSite[] = [];
  const depths: number[] = [];
  const barred = new Set<JavaSite | undefined>();
  for (const [above, key, shape, variant, start, end, name, type = -1, symbol = -1] of facts.nodes) {
    depths.push((depths[above] ?? 0) + 1);
    if (depths.at(-1)! > MAX_DEPTH) throw tooDeep(source, start);
    const holder = all[above];
    const parentheses = holder?.kind === 'Parenthesized' ? holder : undefined;
    const member = memberAt(members, start);
    const site: JavaSite = {
      kind: shape.slice(0, -'Tree'.length),
      variant,
      operator: OPERATORS[variant],
      name,
      start,
      end,
      definition: member?.definition ?? TOP_LEVEL,
      fingerprint: 0,
      type: facts.types[type],
      symbol: symbols[symbol],
      isConstant: false,
      parent: parentheses ? parentheses.parent : holder,
      key: parentheses?.key ?? key,
      children: [],
      outer: parentheses?.outer ?? { start, end },
      member,
      source,
    };
    all.push(site);
    if (site.kind !== 'Parenthesized') site.parent?.children.push(site);
    if (OFF_LIMITS.test(site.key) || barred.has(site.parent)) barred.add(site);
    if (site.kind === 'Identifier' && site.symbol && !uses.get(site.symbol)?.push(site)) uses.set(site.symbol, [site]);
  }

  for (const site of all.toReversed()) {
    site.children.sort((one, other) => one.start - other.start);
    const own = mixText(mixText(NO_FINGERPRINT, site.variant), site.name);
    site.fingerprint = site.children.reduce((sum, child) => withChild(sum, child.fingerprint), own);
    site.isConstant = isConstant(site);
  }
  const sites = all.filter((site) => site.kind !== 'Parenthesized' && !barred.has(site));
  return sites.sort((one, other) => one.start - other.start || other.end - one.end);
}

function isConstant(site: JavaSite): boolean {
  if (!isPrimitive(site.type) && site.type?.name !== STRING) return false;
  if (site.kind === 'Literal') return true;
  if (site.kind === 'Identifier') return site.symbol?.isConstant === true;
  // Only through the name of its class.
  if (site.kind === 'MemberSelect') return site.symbol?.isConstant === true && namesType(site.children[0]!);
  return foldsWith(site, undefined);
}

/** Whether the site is a constant if that child is. */
export function foldsWith(site: JavaSite, child: JavaSite | undefined): boolean {
  return (
    FOLDS.test(site.kind) && site.children.every((each) => each === child || each.isConstant || each.key === 'type')
  );
}

export function namesType({ symbol }: JavaSite): boolean {
  return /^(CLASS|INTERFACE|ENUM|RECORD|ANNOTATION_TYPE)$/.test(symbol?.kind ?? '');
}

/** The source text of a range in the site's file. */
export function textOf(site: JavaSite, range: Range = site): string {
  return site.source.text.slice(range.start, range.end);
}

export function childOf(site: JavaSite, key: string): JavaSite | undefined {
  return site.children.find((child) => child.key === key);
}

/** The nearest site around this one, or itself, that passes the test. */
export function closest(site: JavaSite | undefined, test: (site: JavaSite) => boolean): JavaSite | undefined {
  let current = site;
  while (current && !test(current)) current = current.parent;
  return current;
}

/** The site and all in it, but for those in `except` and all in them. */
export function within(site: JavaSite, except: readonly JavaSite[] = []): JavaSite[] {
  const found = except.includes(site) ? [] : [site];
  for (const each of found) for (const child of each.children) if (!except.includes(child)) found.push(child);
  return found;
}
