// Names the gap in the tests, and the test to write, in the code's own words.
import type { Mutant } from '../mutants/mutant.ts';
import type { Words } from '../mutants/operator.ts';
import type { Effect } from '../mutants/scene.ts';
import type { Sighting } from '../mutants/verdict.ts';
import type { CardFacts } from './card.ts';
import type { Cause } from './cause.ts';
import { brief, isFixed, LONGEST_CODE, type Situation, situationFor } from './situation.ts';

interface Gap {
  mutant: Mutant;
  code: string;
  cause: Cause;
  sightings: readonly Sighting[];
}

export function wordsFor(gap: Gap): Words {
  const { mutant, code, cause, sightings } = gap;
  const { routine, effect } = mutant.scene ?? {};
  const place = routine?.name ?? mutant.definition;
  const general = mutant.words ?? {
    changed: mutant.label,
    headline: `no test notices this change in ${place}`,
    help: 'assert on something that depends on this code',
  };
  // An operator names the definition as ids do, which in some languages is no name for prose.
  const inProse = (text: string): string =>
    /[/(]/.test(mutant.definition) ? text.replaceAll(mutant.definition, () => place) : text;
  const own = { ...general, headline: inProse(general.headline), help: inProse(general.help) };
  // A plugin's author knows the library, and has the last word.
  if (mutant.pluginEdit) return own;
  const situation = situationFor(effect, code, sightings);
  const words = { ...own, ...(situation ? aboutValues(gap, situation, place) : aboutCode(gap, place)) };
  if (cause !== 'unreached') return words;
  if (effect?.kind === 'body') return { ...words, headline: `no test calls ${place}` };
  const help = situation ? words.help : `add a test that gets here, and ${words.help}`;
  return { ...words, headline: `no test reaches \`${brief(code)}\` in ${place}`, help };
}

function aboutValues({ mutant, code, cause }: Gap, situation: Situation, place: string): Omit<Words, 'changed'> {
  const { subject, wanted, example = wanted, isSum } = situation;
  const isArgument = mutant.scene?.routine?.parameters.includes(/^[^\s.[(]*/.exec(subject)![0]);
  const check = isSum ? 'assert the exact result' : 'assert the result';
  const help = isArgument ? `call ${place} with ${example}, and ${check}` : `have ${example} in ${place}, and ${check}`;
  if (cause === 'same' && wanted)
    return {
      headline: isArgument ? `no test calls ${place} with ${wanted}` : `no test has ${wanted} in ${place}`,
      help,
    };
  if (isSum) return { headline: `no test checks the result of \`${brief(code)}\` in ${place}`, help };
  return { headline: `no test checks what ${place} does with ${wanted}`, help };
}

function aboutCode({ mutant, code, cause }: Gap, place: string): Partial<Words> {
  const kind = mutant.scene?.effect?.kind;
  if (mutant.scene?.isDeferred && cause === 'same')
    return {
      headline: kind === 'body' ? `no test calls ${place}` : `no test has \`${brief(code)}\` in ${place} called`,
    };
  if (kind === 'body')
    return {
      headline: `no test notices if ${place} does nothing at all`,
      help: `call ${place}, and assert on what it returns or changes`,
    };
  if (code.length > LONGEST_CODE) return {};
  if (kind === 'removed') return { headline: `no test needs \`${brief(code)}\` in ${place}` };
  return kind === 'replaced' ? { headline: `no test depends on \`${brief(code)}\` in ${place}` } : {};
}

export function valuesIn(
  effect: Effect | undefined,
  code: string,
  sightings: readonly Sighting[],
): CardFacts['values'] {
  if (!effect || sightings.length === 0) return [];
  const operation = 'operation' in effect ? effect.operation : undefined;
  const sides = operation ? (['left', 'right'] as const) : effect.kind === 'forced' ? (['left'] as const) : [];
  return sides
    .map((side) => ({
      code: brief(operation?.[side] ?? code),
      seen: [...new Set(sightings.map((each) => each[side]))],
    }))
    .filter((value) => !isFixed(value.code) && !value.seen.includes(''));
}
