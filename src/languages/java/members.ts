// Finds a file's definitions from its tokens: each field, method and initialiser of a class that has a name of its own.
import type { Range } from '../../mutants/mutant.ts';
import type { Token } from './tokens.ts';

export const TOP_LEVEL = '(top level)';

export interface Member extends Range {
  /** Such as `Cart.total(int, String)`. Unique in the file. */
  definition: string;
  /** Its class, with those around that. */
  owners: readonly string[];
  name: string;
  kind: 'field' | 'method' | 'constructor' | 'initializer';
  tokens: readonly Token[];
  /** With its braces. */
  body?: Range;
}

const OPENERS = '({[';
const CLOSERS = ')}]';

/** In order of position. Classes themselves are left out. */
export function membersOf(tokens: readonly Token[]): Member[] {
  const members: Member[] = [];
  const uses = new Map<string, number>();
  const valueAt = (at: number): string => tokens[at]?.value ?? '}';

  /** The index after the token here, with all that it opens, or after the annotation here. */
  function after(from: number): number {
    let at = from;
    if (valueAt(at) === '@' && valueAt(at + 1) !== 'interface') {
      for (at += 2; valueAt(at) === '.';) at += 2;
      return valueAt(at) === '(' ? after(at) : at;
    }
    let depth = 0;
    do depth += OPENERS.includes(valueAt(at)) ? 1 : CLOSERS.includes(valueAt(at)) ? -1 : 0;
    while (++at < tokens.length && depth > 0);
    return at;
  }

  /** The indexes of the tokens outside brackets and annotations, up to one of `ends`, which comes last. */
  function headFrom(from: number, ends: string): number[] {
    const head: number[] = [];
    for (let at = from; ; at = after(at)) {
      if (valueAt(at) !== '@') head.push(at);
      if (ends.includes(valueAt(at))) return head;
    }
  }

  function add(
    from: number,
    to: number,
    member: Pick<Member, 'owners' | 'name' | 'kind' | 'body'>,
    signature = '',
  ): number {
    const name = [...member.owners, member.name].join('.') + signature;
    uses.set(name, (uses.get(name) ?? 0) + 1);
    const own = tokens.slice(from, to);
    const definition = uses.get(name) === 1 ? name : `${name} (${uses.get(name)})`;
    if (own.length > 0)
      members.push({ ...member, definition, tokens: own, start: own[0]!.start, end: own.at(-1)!.end });
    return to;
  }

  function signatureAt(open: number): string {
    const words: string[] = [];
    for (let at = open + 1, end = after(open) - 1; at < end; at = valueAt(at) === '@' ? after(at) : at + 1)
      if (valueAt(at) !== '@' && valueAt(at) !== 'final') words.push(valueAt(at));
    let list = words.join(' ');
    while (/<[^<>]*>/.test(list)) list = list.replaceAll(/<[^<>]*>/g, '');
    const types = list
      .split(',')
      .map((parameter) => parameter.replace(/[^\s[\]]+([\s[\]]*)$/, '$1').replaceAll(' ', ''));
    return `(${types.join(', ')})`;
  }

  function readConstants(from: number, owners: readonly string[]): number {
    for (let at = from; ;) {
      const head = headFrom(at, ',;}');
      const end = add(at, head.at(-1)!, { owners, name: valueAt(head[0]!), kind: 'field' });
      if (valueAt(end) !== ',') return end;
      at = end + 1;
    }
  }

  function readMember(from: number, owners: readonly string[]): number {
    const head = headFrom(from, '=;{}');
    const last = head.at(-1)!;
    const words = head.map(valueAt);
    const keyword = words.findIndex(
      (word, at) => /^(class|interface|enum)$/.test(word) || (word === 'record' && /^[(<]$/.test(words[at + 2] ?? '')),
    );
    if (keyword >= 0 && valueAt(last) === '{') {
      const inner = [...owners, words[keyword + 1]!];
      return readBody(words[keyword] === 'enum' ? readConstants(last + 1, inner) : last + 1, inner) + 1;
    }
    const open = words.indexOf('(');
    if (valueAt(last) !== '{' && open < 0) {
      const end = headFrom(last, ';}').at(-1)! + 1;
      if (words.includes('import') || words.includes('package') || words.length === 1) return end;
      return add(from, end, { owners, name: words.findLast((word) => /^[\p{L}_$]/u.test(word)) ?? '', kind: 'field' });
    }
    const end = after(last);
    const body = valueAt(last) === '{' ? { start: tokens[last]!.start, end: tokens[end - 1]!.end } : undefined;
    const name = words.at(open < 0 ? -2 : open - 1) ?? 'instance';
    if (name === owners.at(-1))
      return add(from, end, { owners, name, kind: 'constructor', body }, open < 0 ? '' : signatureAt(head[open]!));
    if (open < 0) return add(from, end, { owners, name: `(${name} initialiser)`, kind: 'initializer' });
    return add(from, end, { owners, name, kind: 'method', body }, signatureAt(head[open]!));
  }

  /** Gives the index of the closing brace. */
  function readBody(from: number, owners: readonly string[]): number {
    let at = from;
    while (valueAt(at) !== '}') at = readMember(at, owners);
    return at;
  }

  readBody(0, []);
  return members;
}

export function memberAt(members: readonly Member[], offset: number): Member | undefined {
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (members[middle]!.end <= offset) low = middle + 1;
    else high = middle;
  }
  return members[low] && members[low]!.start <= offset ? members[low] : undefined;
}
