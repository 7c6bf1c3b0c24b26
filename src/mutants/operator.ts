// What an operator is, whether it is built in or comes from a plugin.
import type { Mutant, Range } from './mutant.ts';

/** A place in the source that operators are asked about. Each language adds its syntax node and the surroundings. */
export interface Site extends Range {
  /** The language's name for this kind of node. */
  kind: string;
  definition: string;
  /** A digest of the code here that leaves out layout and comments. */
  fingerprint: number;
}

/** Something to write in place of a site. */
export interface Change {
  /** Tells this change from the operator's others at the site. It is part of the mutant's id. */
  label: string;
  replacement: string;
  /**
   * How tightly the replacement binds, on the language's scale. The language adds the parentheses that the site
   * needs, and assumes the loosest binding if this is left out.
   */
  precedence?: number;
  /** Why no test could tell this change from the original. Such a mutant is listed and never run. */
  equivalent?: string;
  /** Why the change cannot compile. Such a mutant is a CompileError, and is never run. */
  unviable?: string;
}

/** What the card of an undetected mutant says. */
export interface Words {
  /** What the line now does. */
  changed: string;
  /** The gap in the tests. */
  headline: string;
  /** The test to write. */
  help: string;
}

export type Tier = 'defaults' | 'stronger';

export interface Operator<S extends Site> {
  /** `namespace/name`, in lower case. */
  id: string;
  /** Stryker's name for the mutator that makes such changes. */
  strykerName?: string;
  /** `defaults` if left out. */
  tier?: Tier;
  /** What it changes, and when tests miss that. */
  explanation: string;
  example: { before: string; after: string };
  /** The kinds of site to ask it about; every kind if left out. */
  kinds?: readonly string[];
  /** Its change counts only at a site that holds no other mutant. */
  lastResort?: boolean;
  /** The plugin that it comes from, as the settings list it. */
  plugin?: string;
  changes(site: S): readonly Change[];
  words(mutant: Mutant): Words;
}

export function isOperatorId(text: string): boolean {
  return /^[a-z][a-z\d-]*\/[a-z\d][a-z\d-]*$/.test(text);
}

/** The first sentence of the explanation, which says what the operator changes. */
export function summaryOf({ explanation }: Pick<Operator<Site>, 'explanation'>): string {
  return explanation.replace(/\.(?:\s+[A-Z][^]*)?$/, '');
}
