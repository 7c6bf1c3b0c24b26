package allele.runtime;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The switchboard of a process that is no worker: a fresh test run, or a child of the tests. */
final class Notes {
  private static final boolean[] ON = new boolean[Variables.slots()];
  private static final boolean[] NOTED = new boolean[ON.length];

  static {
    String chosen = Variables.get(Variables.MUTANTS);
    if (!chosen.isEmpty()) {
      // With a mutant on, nobody asks what else was reached.
      Arrays.fill(NOTED, true);
      for (String slot : chosen.split(",")) {
        ON[Integer.parseInt(slot)] = true;
        NOTED[Integer.parseInt(slot)] = false;
      }
    }
  }

  private Notes() {}

  static boolean hit(int slot) {
    if (!NOTED[slot]) {
      NOTED[slot] = true;
      write(Integer.toString(slot));
    }
    return ON[slot];
  }

  /** Each note is written at once, since test runners end their processes without warning. */
  static void write(String line) {
    try (OutputStream file = new FileOutputStream(Variables.get(Variables.NOTES), true)) {
      file.write((line + "\n").getBytes(StandardCharsets.US_ASCII));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
