// The operators that leave code out.
import { FITTING, type JavaChange, type JavaOperator } from '../change.ts';
import { callsConstructor, isInForHead, isLambdaValue, standsAsStatement } from '../roles.ts';
import { childOf, type JavaSite } from '../sites.ts';

/** What a statement, or the body of a lambda that returns nothing, does. */
export function actOf(site: JavaSite): JavaSite | undefined {
  if (site.kind === 'ExpressionStatement')
    return isInForHead(site) || callsConstructor(site) ? undefined : site.children[0];
  return isLambdaValue(site) && standsAsStatement(site) ? site : undefined;
}

function removal(site: JavaSite, label: string): JavaChange[] {
  return [{ label, replacement: site.key === 'statements' ? ';' : '{}', shape: FITTING }];
}

export const call: JavaOperator = {
  id: 'java/call',
  explanation: 'Removes a call whose result is not used. Tests miss it when they do not check what it does.',
  example: { before: 'save(a);', after: ';' },
  kinds: ['ExpressionStatement', 'MethodInvocation'],
  changes(site) {
    const act = actOf(site);
    return act?.kind === 'MethodInvocation' ? removal(site, `${childOf(act, 'methodSelect')!.name}() removed`) : [];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test needs this call in ${definition}`,
    help: 'assert on what the call changes',
  }),
};

export const assignment: JavaOperator = {
  id: 'java/assignment',
  tier: 'stronger',
  explanation:
    'Removes an assignment to a field or to an element of an array. Tests miss it when they never read that.',
  example: { before: 'this.a = b;', after: ';' },
  kinds: ['ExpressionStatement'],
  changes(site) {
    const act = actOf(site);
    const target = act?.kind === 'Assignment' ? act.children[0]! : undefined;
    const isField = target?.symbol?.kind === 'FIELD' && !target.symbol.modifiers!.includes('final');
    return isField || target?.kind === 'ArrayAccess' ? removal(site, 'assignment removed') : [];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test checks what this assignment leaves in ${definition}`,
    help: 'assert on a value that depends on it afterwards',
  }),
};

const isDefault = (each: JavaSite): boolean => each.source.text.startsWith('default', each.start);

/** Whether no other case runs after it. */
function isClosed(each: JavaSite | undefined): boolean {
  if (each?.kind !== 'Case' || childOf(each, 'body')) return true;
  const last = each.children.at(-1);
  return /^(Break|Continue|Return|Throw|Yield)$/.test(
    (last?.kind === 'Block' ? last.children.at(-1) : last)?.kind ?? '',
  );
}

export const switchCase: JavaOperator = {
  id: 'java/switch-case',
  tier: 'stronger',
  explanation:
    'Removes a case of a switch, so that its values get the default. Tests miss it when none tells the two apart.',
  example: { before: 'case 1 -> a(); default -> b();', after: 'default -> b();' },
  kinds: ['Case'],
  changes(site) {
    const cases = site.parent!.children;
    const isSpared = site.parent!.kind === 'Switch' || cases.some(isDefault);
    const standsAlone = isClosed(site) && isClosed(cases[cases.indexOf(site) - 1]);
    return isSpared && standsAlone && !isDefault(site) ? [{ label: 'case removed', replacement: '' }] : [];
  },
  words: ({ label, definition }) => ({
    changed: label,
    headline: `no test tells this case in ${definition} from the default`,
    help: 'add a test with its value, and assert the result',
  }),
};
