// Recognises code that does nothing but write to a log, and the mutants that can change only what it writes.
import type { Mutant } from '../../../mutants/mutant.ts';
import { standsAsStatement } from '../roles.ts';
import { childOf, type JavaSite, namesType } from '../sites.ts';
import { destinationOf, isPure, isSafe, onlyChangesValue } from './effects.ts';

const LOGGERS =
  /^(?:java\.util\.logging\.Logger|java\.lang\.System\$Logger|(?:org\.(?:slf4j|apache\.(?:logging\.log4j|log4j|commons\.logging)|jboss\.logging|tinylog)|ch\.qos\.logback\.classic|io\.quarkus\.logging)\.\w*(?:Logger|Log|Category)|android\.util\.Log)$/;
const WRITES =
  /^(?:(?:trace|debug|info|warn|error|fatal|log)(?:f|v|p|rb)?|warning|severe|config|fine[rs]?t?|entering|exiting|[vdiwe])$/;
const LEVEL_CHECK = /^is(?:Loggable|\w*Enabled(?:For)?)$/;

/** Whether the mutant changes at most what is logged, or when. */
export function onlyChangesLog(site: JavaSite, mutant: Mutant): boolean {
  if (/^\s*(?:;|\{\})\s*$/.test(mutant.replacement)) return onlyLogs(site);
  const value = destinationOf(site);
  const { parent, key } = value;
  if (key === 'arguments' && isLogCall(parent!)) return onlyChangesValue(site, mutant);
  if (key !== 'condition' || parent?.kind !== 'If' || !onlyLogs(parent)) return false;

  const branches = parent.children.filter((each) => each !== value);
  const onlySkips = value === site && mutant.replacement === 'false' && branches.length === 1;
  // The code runs at either level, so a mutant of that check risks nothing new.
  const checksLevel = isOfLogger(site, LEVEL_CHECK);
  return (onlySkips || checksLevel || branches.every(logsSafely)) && onlyChangesValue(site, mutant);
}

function onlyLogs(site: JavaSite): boolean {
  if (site.kind === 'MethodInvocation') return isLogCall(site) && partsOf(site).every(isPure);
  if (!/^(?:ExpressionStatement|Block|If)$/.test(site.kind) || site.children.length === 0) return false;
  return site.children.every((each) => (each.key === 'condition' ? isPure(each) : onlyLogs(each)));
}

/** For code that only logs. A logger that is not final may be missing where the original does not use it. */
function logsSafely(site: JavaSite): boolean {
  if (site.kind !== 'MethodInvocation')
    return site.children.every((each) => (each.key === 'condition' ? isSafe(each) : logsSafely(each)));
  const logger = childOf(childOf(site, 'methodSelect')!, 'expression');
  const isThere = !logger || namesType(logger) || logger.symbol?.modifiers?.includes('final') === true;
  return isThere && partsOf(site).every(isSafe);
}

/** Its object and its arguments. */
function partsOf(call: JavaSite): JavaSite[] {
  return call.children.flatMap((each) => (each.key === 'methodSelect' ? each.children : each));
}

function isLogCall(site: JavaSite): boolean {
  const { name, descriptor } = site.symbol ?? {};
  const printsTrace = site.kind === 'MethodInvocation' && name === 'printStackTrace' && descriptor === '()V';
  return (printsTrace || isOfLogger(site, WRITES)) && standsAsStatement(site);
}

function isOfLogger({ kind, symbol }: JavaSite, methods: RegExp): boolean {
  return kind === 'MethodInvocation' && LOGGERS.test(symbol?.owner ?? '') && methods.test(symbol!.name);
}
