// What a method call looks like in Java, for the operators that rules files describe.
import { type CallSyntax, callText } from '../../../mutants/rule-operator.ts';
import { type JavaChange, SAME_TYPE } from '../change.ts';
import { Precedence, precedenceOf } from '../fit.ts';
import { callsConstructor, standsAsStatement } from '../roles.ts';
import { childOf, type JavaSite, namesType, textOf } from '../sites.ts';
import { tokenize } from '../tokens.ts';
import { typedArguments } from './arguments.ts';

type Rewritten = Omit<JavaChange, 'label'>;

const dotted = (name: string): string => name.replaceAll(/[$/]/g, '.');

/** With `renamesFit`, each method that a rule renames to is known to have the types of the old one. */
export function callSyntax({ renamesFit }: { renamesFit: boolean }): CallSyntax<JavaSite> {
  return {
    kinds: ['MethodInvocation'],
    callAt(site) {
      const callee = childOf(site, 'methodSelect');
      if (!callee || !site.symbol || callsConstructor(site)) return undefined;
      const receiver = childOf(callee, 'expression');
      const upToName = (): string =>
        textOf(site, { ...site, end: callee.start + tokenize(textOf(callee)).tokens.at(-1)!.start });
      return {
        method: callee.name,
        descriptor: site.symbol.descriptor,
        mayBelongTo(owners) {
          const classes = [site.symbol!.owner ?? '', ...(receiver?.type?.classes ?? [])].map(dotted);
          return owners.some((owner) => classes.includes(dotted(owner)));
        },
        removed: () => withoutCall(site, receiver),
        renamed: (method): Rewritten => ({
          replacement: upToName() + method + textOf(site, { ...site, start: callee.end }),
          precedence: Precedence.primary,
          shape: renamesFit ? SAME_TYPE : undefined,
          keeps: [site],
        }),
        replaced: (rewrite) => ({
          replacement: upToName() + callText({ ...rewrite, arguments: typedArguments(rewrite, receiver?.type) }),
          precedence: Precedence.primary,
        }),
      };
    },
  };
}

function withoutCall(site: JavaSite, receiver: JavaSite | undefined): Rewritten {
  if (site.symbol!.modifiers!.includes('static') || (receiver && namesType(receiver)))
    return {
      replacement: '',
      precedence: Precedence.primary,
      unviable: 'a static method has no object to stand for its result',
    };
  if (!receiver || receiver.name === 'super') return { replacement: 'this', precedence: Precedence.primary };
  // It may compile all the same, as in a sum of texts.
  const isOwnType = receiver.type?.classes.includes(site.type?.classes[0] ?? '');
  const isSame = receiver.type?.name === site.type?.name && !standsAsStatement(site);
  return {
    replacement: textOf(receiver),
    precedence: precedenceOf(receiver),
    shape: isSame ? SAME_TYPE : undefined,
    keeps: [receiver],
    unviable: isOwnType ? undefined : `the object is ${receiver.type?.name}, where the call gives ${site.type?.name}`,
  };
}
