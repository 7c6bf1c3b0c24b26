package allele.clojure;

import allele.runtime.Switchboard;
import allele.runtime.Variables;
import clojure.lang.RT;
import java.util.Collections;
import java.util.Set;

/** What switched code calls. */
public final class Switches {
  /** By slot: whether it has ever been hit in this worker. */
  static final boolean[] REACHED = new boolean[Variables.slots()];

  static Set<Integer> on = Collections.emptySet();
  /** Whether a mutant has had a hand in anything since the last reset. */
  static boolean sawMutant;

  private Switches() {}

  public static boolean hit(long slot) {
    REACHED[(int) slot] = true;
    if (Hooks.noting != null) Hooks.noting.hit((int) slot);
    if (!Switchboard.hit((int) slot)) return false;
    sawMutant = true;
    return true;
  }

  /** The truth of a test, or its opposite. */
  public static boolean flip(long slot, Object test) {
    return (test != null && test != RT.F) != hit(slot);
  }
}
