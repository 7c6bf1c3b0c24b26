// Everything that a run can be told, after flags, `allele.yaml` and defaults are merged.

export interface Settings {
  /** The project's folder: absolute, with links resolved. */
  root: string;
  /** Files, folders, globs and `file:10-20` ranges; `!` excludes. Empty means every source in the project. */
  paths: readonly string[];
  /** Operator ids, namespaces and sets; `-` removes. */
  operators: readonly string[];
  /** Ids of the only mutants to try. Empty means all. */
  mutation: readonly string[];
  /** The only lines to mutate, as inclusive ranges. Empty means all. */
  lines: readonly (readonly [first: number, last: number])[];
  maxWorkers: number;
  timeoutFactor: number;
  /** The lowest score, in per cent, that exits 0. Without it, any undetected mutant exits 3. */
  threshold?: number;
  /** The test runner's name, where it is not to be detected. */
  runner?: string;
}
