// Defines an operator so that its `changes` knows the type of the node that it is asked about.
import type { Node } from 'oxc-parser';
import type { Change, Operator } from '../../../mutants/operator.ts';
import type { NodeOf } from '../nodes.ts';
import type { JsSite } from '../sites.ts';

export type JsOperator = Operator<JsSite>;

export function defineOperator<const Kind extends Node['type']>(
  operator: Omit<JsOperator, 'kinds' | 'changes'> & {
    kinds?: readonly Kind[];
    changes(site: JsSite<NodeOf<Kind>>): readonly Change[];
  },
): JsOperator {
  return operator;
}
