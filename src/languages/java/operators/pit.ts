// Where PIT's default mutators apply. They see bytecode, and PIT passes over some of that.
import { isInForHead, returnedBy } from '../roles.ts';
import { closest, type JavaSite } from '../sites.ts';
import { actOf } from './statements.ts';

const LOGGING = /^(java\.util\.logging|org\.apache\.(log4j|logging\.log4j|commons\.logging)|org\.slf4j)\./;

export function isSeenByPit(site: JavaSite): boolean {
  const act = actOf(site);
  if (act?.kind === 'MethodInvocation' && act.type?.name !== 'void') return false;
  if (site.isConstant && !returnedBy(site)) return false;
  if (/^(\+\+|--|[+-]=)$/.test(site.operator ?? '') && isInForHead(site.parent!)) return false;
  const isPassedOver = ({ kind, symbol }: JavaSite): boolean =>
    kind === 'Assert' || (kind === 'MethodInvocation' && LOGGING.test(symbol?.owner ?? ''));
  return !closest(act ?? site, isPassedOver) && !runsOnlyAtLoad(site);
}

function runsOnlyAtLoad(site: JavaSite): boolean {
  const holder = closest(site, ({ kind, key }) => kind === 'LambdaExpression' || key === 'members');
  if (holder?.kind === 'Method') return holder.name === '<init>' && holder.parent!.variant === 'ENUM';
  if (holder?.kind === 'Block') return holder.source.text.startsWith('static', holder.start);
  return holder?.kind === 'Variable' && !!holder.symbol?.modifiers?.includes('static');
}
