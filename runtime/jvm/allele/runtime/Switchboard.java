package allele.runtime;

import java.util.function.Consumer;
import java.util.function.IntPredicate;

/**
 * What switched code calls while the tests run. In a worker it leads to the meter. In any other process it reads the
 * engine's environment variables, and writes notes.
 */
public final class Switchboard {
  private static final boolean IN_WORKER = System.getProperty(Worker.PORT) != null;

  /** Code that counts a slot's entry down need not call {@link #HIT} until it is below zero. */
  public static final int[] CREDIT = IN_WORKER ? Meter.RUNNING.credit : new int[Variables.slots()];

  /** For code that is compiled without this class: {@link #hit}, or {@link #turn} for a slot below zero. */
  public static final IntPredicate HIT =
      new IntPredicate() {
        @Override
        public boolean test(int slot) {
          if (slot < 0) {
            turn();
            return true;
          }
          CREDIT[slot] = 0;
          if (IN_WORKER) return Meter.hitWithoutCredit(slot);
          if (Notes.hit(slot)) return true;
          CREDIT[slot] = Integer.MAX_VALUE;
          return false;
        }
      };

  /** Switched code counts a slot's entry up for each hit at which the mutant would have given just what the original gave. */
  public static final int[] SAMES = IN_WORKER ? Meter.SAMES : new int[Variables.slots()];

  /** Whether {@link #SAW} has any use for a slot's values. */
  public static final boolean[] WANTED = Sightings.WATCHED;

  /** Takes a slot and a result, and then its two operands if they can be shown. */
  public static final Consumer<Object[]> SAW =
      new Consumer<Object[]>() {
        @Override
        public void accept(Object[] seen) {
          boolean hasOperands = seen.length > 2;
          Sightings.saw((Integer) seen[0], seen[1], hasOperands ? seen[2] : Sightings.UNSEEN, hasOperands ? seen[3] : Sightings.UNSEEN);
        }
      };

  /**
   * Has a bit for each slot that may need counting, at the slot's remainder by 64. Switched code reads it once, as it loads,
   * so that the JIT compiler can drop every other switch.
   */
  public static volatile long live = -1;

  private Switchboard() {}

  /** Notes that a mutant's place was reached, and says whether that mutant is on. */
  public static boolean hit(int slot) {
    return IN_WORKER ? Meter.hit(slot) : Notes.hit(slot);
  }

  /** Notes one turn of a loop. Like {@link #hit}, it throws once the test has computed for too long. */
  public static void turn() {
    if (IN_WORKER) Meter.turn();
  }

  /** Says that the loop now running provably cannot end. Never returns. */
  public static void endless() {
    if (IN_WORKER) Meter.stop("a loop can never end");
    Notes.write("hung");
    Runtime.getRuntime().halt(1);
  }
}
