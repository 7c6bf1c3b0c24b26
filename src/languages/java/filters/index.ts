// The built-in filters for Java. The first that rejects a mutant gives it its name.
import { builtInFilters, saysGenerated } from '../../../mutants/built-in-filters.ts';
import type { Mutant } from '../../../mutants/mutant.ts';
import { childOf, closest, type JavaSite, textOf } from '../sites.ts';
import { onlyChangesCapacity } from './capacity.ts';
import { isPure } from './effects.ts';
import { onlyChangesLog } from './logging.ts';

const LEADING_COMMENTS = /^(?:\s*(?:\/\/.*|\/\*[^]*?\*\/))*/;
const WHOLE_NUMBERS = /^(?:int|long|short|byte|char)$/;

export const filters = builtInFilters<JavaSite>({
  generated: (site) =>
    saysGenerated(LEADING_COMMENTS.exec(site.source.text.slice(0, 4000))![0]) || !!closest(site, isMarkedGenerated),
  'no-op': changesNothing,
  assertions(site) {
    const assertion = closest(site, ({ kind }) => kind === 'Assert');
    return !!assertion && isPure(assertion);
  },
  capacity: onlyChangesCapacity,
  logging: onlyChangesLog,
});

function isMarkedGenerated(site: JavaSite): boolean {
  const annotations = /^(?:Class|Method|Variable)$/.test(site.kind) ? childOf(site, 'modifiers')?.children : undefined;
  return annotations?.some((each) => childOf(each, 'annotationType')?.name === 'Generated') ?? false;
}

function changesNothing(site: JavaSite, { operator, label }: Mutant): boolean {
  const [left, right] = site.children;
  if (!left || !right || !site.operator || !operator.startsWith('java/')) return false;
  if (operator === 'java/logical') return left.kind === 'Identifier' && textOf(left) === textOf(right);
  const swap = label.replaceAll('=', '');
  const value = right.kind === 'Literal' && right.variant !== 'CHAR_LITERAL' ? Number(right.name) : undefined;
  if (/^(?:\* -> \/|\/ -> \*)$/.test(swap)) return value === 1 || value === -1;
  // Adding 0 to a floating number can lose a -0.
  const isNeutral = /^(?:[+-] -> [+-]|(?:<<|>>>?) -> (?:<<|>>>?))$/.test(swap) && value === 0;
  return isNeutral && site.children.every(({ type }) => WHOLE_NUMBERS.test(type?.name ?? ''));
}
