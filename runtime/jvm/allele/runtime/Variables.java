package allele.runtime;

/** The environment variables of src/engine/variables.ts. */
public final class Variables {
  static final String SLOTS = "ALLELE_SLOTS";
  static final String MUTANTS = "ALLELE_MUTANTS";
  static final String NOTES = "ALLELE_NOTES";
  static final String WORKER = "ALLELE_WORKER";
  public static final String COPY = "ALLELE_COPY";

  private Variables() {}

  public static String get(String name) {
    String value = System.getenv(name);
    return value == null ? "" : value;
  }

  public static int slots() {
    return get(SLOTS).isEmpty() ? 0 : Integer.parseInt(get(SLOTS));
  }
}
