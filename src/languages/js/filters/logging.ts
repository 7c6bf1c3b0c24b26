// Recognises code that does nothing but write to a log, and the mutants that can change only what it writes.
import type { Node } from 'oxc-parser';
import type { Mutant } from '../../../mutants/mutant.ts';
import { bindingsOf, isLocal, requiredBy } from '../bindings.ts';
import { dottedName, unwrapped } from '../nodes.ts';
import { closest, type JsSite, programOf, textOf } from '../sites.ts';
import { isPure, isSafe } from './effects.ts';
import { destinationOf, onlyChangesValue } from './flow.ts';

const CONSOLE = /^(?:(?:globalThis|window)\.)?console\.\w+$/;
const LOGGER =
  /(?:(?:^|\.)[#_$]?(?:log|logger|LOG|LOGGER)|[a-z]Logger)\.(?:trace|debug|verbose|info|log|warn|warning|error)$/;
const DEVELOPMENT =
  /^!?(?:__DEV__|import\.meta\.env\.(?:DEV|PROD)|(?:process\.env\.NODE_ENV|import\.meta\.env\.MODE)\s*[!=]==?\s*["'](?:production|development)["'])$/;
const LEVEL_CHECK = /^[\w$.#]*log(?:ger)?\.is\w*Enabled\([^()]*\)$/i;

/** Whether the mutant changes at most what is logged, or when. */
export function onlyChangesLog(site: JsSite, mutant: Mutant): boolean {
  if (site.kind.endsWith('Statement')) return /^(?:;|\{\s*\})$/.test(mutant.replacement) && onlyLogs(site, site.node);
  // The code runs with either value of a switch such as the log level, so a mutant of the switch risks nothing new.
  if (isInToggle(site)) return onlyChangesValue(site, mutant);

  const value = destinationOf(site);
  const { parent, key } = value;
  if (key === 'arguments' && parent && isLogCall(site, parent.node))
    return isUnused(parent) && onlyChangesValue(site, mutant);
  if (key !== 'test' || parent?.node.type !== 'IfStatement' || !onlyLogs(site, parent.node)) return false;
  const { consequent, alternate } = parent.node;
  const onlySkips = value === site && mutant.replacement === 'false' && !alternate;
  // `typeof a` tends to guard a name that may not exist.
  const isSafeEitherWay = logsSafely(consequent) && logsSafely(alternate) && !/typeof (?!console)/.test(textOf(value));
  return (onlySkips || isSafeEitherWay) && onlyChangesValue(site, mutant);
}

/** Whether the site lies in an `if` that only logs, and that tests for a development build. */
export function isInDevelopmentWarning(site: JsSite): boolean {
  const testsBuild = (node: Node): boolean =>
    node.type === 'LogicalExpression'
      ? [node.left, node.right].map(unwrapped).some(testsBuild)
      : DEVELOPMENT.test(textOf(site, node));
  return !!closest(
    site,
    ({ node }) => node.type === 'IfStatement' && testsBuild(unwrapped(node.test)) && onlyLogs(site, node),
  );
}

export function isDevelopmentTest(site: JsSite): boolean {
  return !!closest(site, (each) => isText(each, DEVELOPMENT));
}

function isText(site: JsSite, pattern: RegExp): boolean {
  return site.end - site.start < 80 && pattern.test(textOf(site));
}

function isInToggle(site: JsSite): boolean {
  const test = closest(site, ({ parent }) => !parent?.kind.endsWith('Expression'))!;
  if (test.key !== 'test' || test.parent?.kind !== 'IfStatement' || !onlyLogs(site, test.parent.node)) return false;
  const toggle = closest(site, (each) => isText(each, DEVELOPMENT) || isText(each, LEVEL_CHECK));
  return !!toggle && closest(toggle, ({ parent }) => parent?.kind !== 'LogicalExpression') === test;
}

function onlyLogs(site: JsSite, node: Node): boolean {
  switch (node.type) {
    case 'ExpressionStatement': {
      const call = callIn(node.expression);
      return !!call && isLogCall(site, call) && call.arguments.every(isPure);
    }
    case 'BlockStatement': {
      const isConstant = (each: Node): boolean => each.type === 'VariableDeclaration' && each.kind === 'const';
      const rest = node.body.filter((each) => !isConstant(each));
      return (
        rest.length > 0 && rest.every((each) => onlyLogs(site, each)) && node.body.filter(isConstant).every(isPure)
      );
    }
    case 'IfStatement':
      return [node.consequent, node.alternate].every((each) => !each || onlyLogs(site, each)) && isPure(node.test);
    default:
      return false;
  }
}

/** For code that only logs. A logger other than the console may be missing where the original does not use it. */
function logsSafely(node: Node | null): boolean {
  if (node?.type === 'BlockStatement') return node.body.every(logsSafely);
  if (node?.type === 'IfStatement')
    return isSafe(node.test) && logsSafely(node.consequent) && logsSafely(node.alternate);
  const call = node?.type === 'ExpressionStatement' && callIn(node.expression);
  return !node || (!!call && CONSOLE.test(dottedName(call.callee) ?? '') && call.arguments.every(isSafe));
}

function callIn(expression: Node): (Node & { type: 'CallExpression' }) | undefined {
  const node = unwrapped(expression);
  if (node.type === 'ChainExpression') return callIn(node.expression);
  return node.type === 'CallExpression' ? node : undefined;
}

/** The console's methods give nothing, and another logger's may give anything. */
function isUnused(call: JsSite): boolean {
  const user = closest(call.parent, ({ kind }) => kind !== 'ChainExpression');
  return user?.kind === 'ExpressionStatement' || CONSOLE.test(dottedName(callIn(call.node)!.callee) ?? '');
}

function isLogCall(site: JsSite, node: Node): boolean {
  const name = (node.type === 'CallExpression' && dottedName(node.callee)) || '';
  return CONSOLE.test(name) || LOGGER.test(name) || (debugFunctionsOf(site).has(name) && !isLocal(site, name));
}

const debugFunctions = new WeakMap<Node, Set<string>>();

/** Those that the file makes with the `debug` package, or with Node's `debuglog`. */
function debugFunctionsOf(site: JsSite): Set<string> {
  const program = programOf(site);
  const isMaker = (callee: Node): boolean => {
    const name = dottedName(callee) ?? '';
    return (requiredBy(callee) ?? bindingsOf(site).get(name)?.module) === 'debug' || /(?:^|\.)debuglog$/.test(name);
  };
  if (!debugFunctions.has(program)) {
    const declarators = program.body.flatMap((node) => (node.type === 'VariableDeclaration' ? node.declarations : []));
    const made = declarators.filter(({ init }) => init?.type === 'CallExpression' && isMaker(init.callee));
    debugFunctions.set(program, new Set(made.flatMap(({ id }) => dottedName(id) ?? [])));
  }
  return debugFunctions.get(program)!;
}
