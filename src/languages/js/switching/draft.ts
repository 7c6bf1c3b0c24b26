// The switched file while it is being written.
import type MagicString from 'magic-string';
import type { Mutant, Range } from '../../../mutants/mutant.ts';
import type { Slot } from '../../../mutants/switching.ts';
import type { JsSite } from '../sites.ts';
import type { Hooks } from './prelude.ts';

export interface Draft {
  code: MagicString;
  hooks: Hooks;
}

/** A mutant with what it takes to switch it. */
export interface Branch {
  mutant: Mutant;
  slot: Slot;
  /** The smallest site that holds the edit. */
  site: JsSite;
  /** The site, at or around that one, that gets the conditional. */
  place: JsSite;
  /** Whether it can differ from the original only later, which its probe then reports. */
  isSameWhenHit?: boolean;
}

/** Puts text around a range, outside whatever has been put around it so far. */
export function wrap({ code }: Draft, { start, end }: Range, before: string, after: string): void {
  code.prependRight(start, before).appendLeft(end, after);
}

export function isOn({ hooks }: Draft, { slot, isSameWhenHit }: Branch): string {
  return `${hooks('hit')}(${slot})${isSameWhenHit ? ` || ${hooks('same')}(${slot})` : ''}`;
}
