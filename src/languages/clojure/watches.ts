// Has the original code show the values that cards cite. A local keeps the type that the compiler infers for its value.
import type { Mutant } from '../../mutants/mutant.ts';
import type { Slot } from '../../mutants/switching.ts';
import { isForcing } from './scene.ts';
import type { ClojureSite } from './site.ts';

/** Text to put before and after a range. */
export type Wrap = [start: number, end: number, before: string, after: string];

const WATCH = 'allele.clojure.Watch';

/** They go inside the mutant's switch, and only where there is one. */
export function watchesFor(site: ClojureSite, { operator, scene }: Mutant, slot: Slot): Wrap[] {
  const isWatched = isForcing(operator) || (scene?.effect?.kind === 'swapped' && operator !== 'clojure/equality');
  if (!isWatched) return [];
  const call = site.kind === 'head' ? site.parent! : site;
  const effect = scene?.effect;
  if (!effect || !('operation' in effect) || !effect.operation)
    return [[site.start, site.end, `(${WATCH}/tested ${slot} `, ')']];
  if (call.args.some(({ isChosen }) => isChosen)) return [];

  const operands = `allele__operands${slot}`;
  const showing = (method: string): [string, string] => [
    '(let* [allele__seen ',
    `] (if ${operands} (${WATCH}/${method} ${operands} allele__seen)) allele__seen)`,
  ];
  const [before, after] = showing(`saw ${slot}`);
  return [
    [call.start, call.end, `(let* [${operands} (${WATCH}/open)] ${before}`, `${after})`],
    ...call.args.map(({ outerStart, end }, at): Wrap => [outerStart, end, ...showing(at === 0 ? 'left' : 'right')]),
  ];
}
