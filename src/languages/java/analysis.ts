// What the finder knows of a file, for the switcher to use.
import type { Build, SourceSet } from '../../builds/model.ts';
import type { Mutant, Source, SourceText } from '../../mutants/mutant.ts';
import type { JavaChange } from './change.ts';
import type { Member } from './members.ts';
import type { JavaSite } from './sites.ts';

export interface Origin {
  site: JavaSite;
  change: JavaChange;
}

export interface Analysis extends SourceText {
  build: Build;
  set: SourceSet;
  members: readonly Member[];
  sites: readonly JavaSite[];
  /** By `keyOf` a mutant. */
  origins: Map<string, Origin>;
}

/** A symbol stays with every copy of a source, and out of all that is saved. */
export const ANALYSIS = Symbol('analysis');

export type AnalysedSource = Source & { [ANALYSIS]: Analysis };

export const keyOf = ({ start, end, replacement }: Pick<Mutant, 'start' | 'end' | 'replacement'>): string =>
  `${start} ${end} ${replacement}`;
