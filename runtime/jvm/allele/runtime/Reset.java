package allele.runtime;

/** How much a worker forgets before a trial, from the least to the most. See src/engine/trial.ts. */
public enum Reset {
  TESTS,
  PROJECT,
  ALL
}
