// Recognises the mutants that change only how much room a collection starts with.
import type { Mutant } from '../../../mutants/mutant.ts';
import { closest, type JavaSite } from '../sites.ts';
import { isPure } from './effects.ts';

/** Those that grow as needed. A blocking queue's capacity is a limit, and a priority queue refuses 0. */
const GROWING =
  /^java\.(?:util\.(?:ArrayList|ArrayDeque|Vector|Hashtable|(?:Linked|Identity|Weak|concurrent\.Concurrent)?Hash(?:Map|Set))|lang\.String(?:Builder|Buffer)|io\.(?:ByteArrayOutputStream|StringWriter|CharArrayWriter))$/;
const TAKES_CAPACITY = /^(?:<init>|ensureCapacity|new(?:Linked|Weak)?Hash(?:Map|Set))$/;
const KEEPS_SIGN = /^(?:[+*/]|<<|>>>?)$/;

/** A negative capacity throws, so a mutant that might lead to one is no noise. */
export function onlyChangesCapacity(site: JavaSite, { operator, label, replacement }: Mutant): boolean {
  const argument = closest(site, ({ parent }) => parent?.kind !== 'Binary')!;
  const call = argument.parent;
  const { owner = '', name = '', descriptor = '' } = call?.symbol ?? {};
  const isHint = GROWING.test(owner) && TAKES_CAPACITY.test(name) && descriptor.startsWith('(I');
  if (!isHint || call!.children.find(({ key }) => key === 'arguments') !== argument) return false;
  if (!isPure(argument) || !isNeverNegative(argument)) return false;

  if (site.kind === 'Literal') return /^[1-9]\d{0,5}$/.test(replacement.trim());
  const [, to = ''] = label.split(' -> ');
  const isSwap = /^java\/(?:arithmetic|bitwise)$/.test(operator) && KEEPS_SIGN.test(to);
  return operator === 'java/operand' || (isSwap && (to !== '/' || isPositive(site.children[1]!)));
}

function isNeverNegative(site: JavaSite): boolean {
  if (site.kind === 'Literal') return Number(site.name) >= 0;
  if (site.kind !== 'Binary') return isSize(site);
  const isDivisorSound = site.operator !== '/' || isPositive(site.children[1]!);
  return KEEPS_SIGN.test(site.operator!) && isDivisorSound && site.children.every(isNeverNegative);
}

/** That of an array, or of one of the JDK's texts or collections. */
function isSize({ kind, name, symbol, children }: JavaSite): boolean {
  if (kind === 'MemberSelect') return name === 'length' && children[0]!.type?.name.endsWith('[]') === true;
  return kind === 'MethodInvocation' && /^java\.[\w.]+\.(?:size|length)$/.test(`${symbol?.owner}.${symbol?.name}`);
}

function isPositive({ kind, name }: JavaSite): boolean {
  return kind === 'Literal' && Number(name) > 0;
}
