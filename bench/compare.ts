// Pairs the mutants of two tools' reports, and finds the verdicts on which they differ.
import { parseSync, type Expression } from 'oxc-parser';
import { isDetected, isUndetected, type Status } from '../src/mutants/verdict.ts';
import { changesOf, type Change } from '../src/reports/change.ts';
import type { Report } from '../src/reports/report.ts';

export interface Difference {
  ours: Change;
  theirs: Status;
  /** Whether the score is affected, which it is not where one says Killed and the other Timeout. */
  matters: boolean;
}

export interface Comparison {
  paired: number;
  differences: Difference[];
  onlyOurs: Change[];
  onlyTheirs: Change[];
}

const SPELLING = new Set(['start', 'end', 'raw']);

export function compare(ours: Report, theirs: Report): Comparison {
  const unpaired = new Map<string, Change[]>();
  for (const change of changesOf(theirs)) {
    const key = keyOf(change);
    unpaired.set(key, [...(unpaired.get(key) ?? []), change]);
  }
  const pairs = changesOf(ours).map((change) => ({ change, twin: unpaired.get(keyOf(change))?.shift()?.mutant }));
  return {
    paired: pairs.filter(({ twin }) => twin).length,
    differences: pairs.flatMap(({ change, twin }) =>
      twin && twin.status !== change.mutant.status
        ? [{ ours: change, theirs: twin.status, matters: sideOf(twin.status) !== sideOf(change.mutant.status) }]
        : [],
    ),
    onlyOurs: pairs.filter(({ twin }) => !twin).map(({ change }) => change),
    onlyTheirs: [...unpaired.values()].flat(),
  };
}

/** The report with just these mutants, for a verdict checker to settle. */
export function narrowed(report: Report, changes: readonly Change[]): Report {
  const kept = new Set(changes.map(({ mutant }) => mutant));
  const files = Object.entries(report.files)
    .map(([name, file]) => [name, { ...file, mutants: file.mutants.filter((mutant) => kept.has(mutant)) }] as const)
    .filter(([, file]) => file.mutants.length > 0);
  return { ...report, files: Object.fromEntries(files) };
}

function sideOf(status: Status): string {
  if (isDetected(status)) return 'detected';
  return isUndetected(status) ? 'undetected' : 'unscored';
}

function keyOf({ file, before, original, replacement }: Change): string {
  return JSON.stringify([file, before.length, original.length, meaningOf(file, replacement)]);
}

/** The code's syntax tree, in which white space, quotes and redundant parentheses leave no trace. */
function meaningOf(file: string, code: string): string {
  for (const whole of [`(${code}\n)`, code, `switch (0) {${code}\n}`]) {
    const { program, errors } = parseSync(file, `async function* _() {${whole}\n}`, { preserveParens: false });
    if (errors.length === 0) return JSON.stringify(program.body, withoutSpelling);
  }
  return code.replace(/\s/g, '').replace(/['`]/g, '"');
}

function withoutSpelling(key: string, value: unknown): unknown {
  if (SPELLING.has(key)) return undefined;
  if (typeof value === 'bigint') return `${value}n`;
  const node = value as Expression | null;
  return node?.type === 'LogicalExpression' ? [node.operator, ...operandsOf(node, node.operator)] : value;
}

/** `a || (b || c)` and `a || b || c` are one chain. */
function operandsOf(node: Expression, operator: string): Expression[] {
  if (node.type !== 'LogicalExpression' || node.operator !== operator) return [node];
  return [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)];
}
