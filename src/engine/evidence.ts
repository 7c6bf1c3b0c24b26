// Gathers what the baseline saw at a survivor's place, for its card. No verdict rests on this.
import type { Mutant } from '../mutants/mutant.ts';
import type { Slot } from '../mutants/switching.ts';
import { type Evidence, HIDDEN, type Sighting } from '../mutants/verdict.ts';
import type { Case } from './cases.ts';
import { type SecretTest, secretTest } from './secrets.ts';
import type { WorkerSubject } from './subject.ts';
import type { Glimpse, Seen } from './trial.ts';

const LONGEST_TEXT = 24;

interface Album {
  byPlace: Map<string, { test: number; seen: Seen }[]>;
  isSecret: SecretTest;
}

/** All mutants of one range share the sightings that are made under the slot of any of them. */
const placeOf = ({ file, start, end }: Mutant): string => `${start} ${end} ${file}`;

export function evidenceGatherer(slots: ReadonlyMap<Mutant, Slot>): (each: Case) => Evidence {
  const mutants = new Map([...slots].map(([mutant, slot]) => [slot, mutant]));
  const albums = new Map<WorkerSubject, Album>();

  function albumOf(subject: WorkerSubject): Album {
    if (albums.has(subject)) return albums.get(subject)!;
    const { spans, environment = [] } = subject.baseline;
    const album: Album = { byPlace: new Map(), isSecret: secretTest(environment) };
    for (const { test, recorded } of spans) {
      for (const seen of recorded?.seen ?? []) {
        const mutant = mutants.get(seen[0]);
        const place = mutant ? placeOf(mutant) : '';
        if (!album.byPlace.get(place)?.push({ test, seen })) album.byPlace.set(place, [{ test, seen }]);
      }
    }
    albums.set(subject, album);
    return album;
  }

  return ({ mutant, reaches, fresh }) => {
    const real = reaches.filter(({ tests, outside }) => tests.length > 0 || outside !== 'never');
    const isWatched = fresh.length === 0 && real.length > 0;
    const evidence: Evidence = {
      sightings: [],
      isWhole: isWatched,
      isUnchanged:
        isWatched && real.every(({ differing, outside }) => differing.length === 0 && outside !== 'differing'),
    };
    for (const { subject } of real) {
      const { byPlace, isSecret } = albumOf(subject);
      const here = byPlace.get(placeOf(mutant)) ?? [];
      if (here.length === 0 || subject.baseline.spawned) evidence.isWhole = false;
      for (const { test, seen } of here) {
        const [result, left, right] = seen.slice(1).map((glimpse) => shown(glimpse, isSecret));
        const { file = subject.unit.files[0] ?? '', name } = subject.tests[test] ?? {};
        if (result === undefined) evidence.isWhole = false;
        else evidence.sightings.push(withoutLeak({ file, test: name, result, left: left!, right: right! }));
      }
    }
    return evidence;
  };
}

function shown(glimpse: Glimpse, isSecret: SecretTest): string {
  if (typeof glimpse === 'boolean') return String(glimpse);
  if (typeof glimpse === 'object')
    return /\d{3}/.test(glimpse.text) && isSecret(glimpse.text.replace(/\D+$/, '')) ? HIDDEN : clipped(glimpse.text);
  if (isSecret(glimpse)) return HIDDEN;
  return typeof glimpse === 'number' ? String(glimpse) : JSON.stringify(clipped(glimpse));
}

const clipped = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** A sum would give its hidden operand away, and the operands their hidden sum. */
function withoutLeak(sighting: Sighting): Sighting {
  const { result, left, right } = sighting;
  if (result === HIDDEN) return { ...sighting, left: HIDDEN, right: HIDDEN };
  const isTruth = result === 'true' || result === 'false';
  return !isTruth && (left === HIDDEN || right === HIDDEN) ? { ...sighting, result: HIDDEN } : sighting;
}
