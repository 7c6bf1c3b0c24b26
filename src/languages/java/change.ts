// What Java's operators say of a change, beyond its text, so that it can be switched without asking the compiler.
import type { Change, Operator } from '../../mutants/operator.ts';
import type { JavaSite } from './sites.ts';

/** Each but the last has the type of its site. */
export type Shape =
  /** A condition is always `to`. With `isEvaluated`, it still does what it did. */
  | { kind: 'forced'; to: boolean; isEvaluated?: boolean }
  | { kind: 'negated' }
  | { kind: 'boundary' }
  | { kind: 'same type' }
  /** It compiles where it stands, but only in place of the whole of a statement or a result. */
  | { kind: 'fitting' };

export interface JavaChange extends Change {
  /** Without one, the compiler is asked whether the change is viable. */
  shape?: Shape;
  /** The site, or those in it, that the replacement still has. */
  keeps?: readonly JavaSite[];
  /** Whether the replacement may be a constant. */
  isConstant?: boolean;
  /** The operator that stands in place of the site's. */
  swapsTo?: string;
}

export interface JavaOperator extends Operator<JavaSite> {
  changes(site: JavaSite): readonly JavaChange[];
}

export const SAME_TYPE: Shape = { kind: 'same type' };
export const FITTING: Shape = { kind: 'fitting' };
