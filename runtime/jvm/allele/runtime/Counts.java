package allele.runtime;

import java.util.ArrayList;
import java.util.List;

/** How often each slot was hit in one span. Threads may race on a count, which blurs a trace and loses no slot. */
final class Counts {
  final int[] hits;
  /** How many more hits of a slot are counted already. Switched code uses them up without calling the meter. */
  final int[] credit;

  private final int[] sames;
  private boolean hasCredit;
  private final boolean[] isTouched;
  private final int[] touched;
  private int size;

  Counts(int slots) {
    hits = new int[slots];
    sames = new int[slots];
    credit = new int[slots];
    isTouched = new boolean[slots];
    touched = new int[slots];
  }

  /** Says whether this is the slot's first hit. */
  boolean add(int slot) {
    hits[slot]++;
    return !isTouched[slot] && touch(slot);
  }

  private synchronized boolean touch(int slot) {
    if (isTouched[slot]) return false;
    isTouched[slot] = true;
    touched[size++] = slot;
    return true;
  }

  void grant(int slot, int count) {
    hasCredit = true;
    hits[slot] += count;
    credit[slot] = count;
  }

  /** Takes back the hits that were counted and have not come. */
  synchronized void revoke() {
    for (int index = 0; hasCredit && index < size; index++) {
      hits[touched[index]] -= Math.max(0, credit[touched[index]]);
      credit[touched[index]] = 0;
    }
    hasCredit = false;
  }

  /** Moves in the given counts of the slots that were hit. */
  synchronized void collect(int[] given) {
    for (int index = 0; index < size; index++) {
      sames[touched[index]] += given[touched[index]];
      given[touched[index]] = 0;
    }
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Gives what has been counted, and starts again from nothing. */
  synchronized Taken take() {
    revoke();
    Taken taken = new Taken();
    for (int index = 0; index < size; index++) {
      int slot = touched[index];
      taken.trace += scramble(scramble(slot + 1) + hits[slot]);
      taken.reached.add(slot);
      if (sames[slot] == hits[slot]) taken.unchanged.add(slot);
      hits[slot] = sames[slot] = 0;
      isTouched[slot] = false;
    }
    size = 0;
    return taken;
  }

  static int scramble(int value) {
    int mixed = (value ^ (value >>> 16)) * 0x45d9f3b;
    return (mixed ^ (mixed >>> 16)) * 0x45d9f3b;
  }

  static final class Taken {
    int trace;
    final List<Integer> reached = new ArrayList<>();
    final List<Integer> unchanged = new ArrayList<>();
  }
}
