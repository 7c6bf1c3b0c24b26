// What the host of Node's test runner is told.

export interface Plan {
  /** Node's options for one test file's process, each as one word. */
  options: string[];
  /** Files, folders or globs. With none, Node's defaults apply. */
  patterns: string[];
  /** Whether `tsx` stands in for `node`. */
  tsx: boolean;
}
