package allele.clojure;

import allele.runtime.Json;
import clojure.lang.RT;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One of the project's files, as the steps that load it. */
final class Source {
  /** The plan follows the code, as a comment. */
  private static final String PLAN_MARK = "\n;; allele-plan 1 ";

  /** Relative to the project. Null for an expression on the command line. */
  final String file;
  final String text;
  final boolean isPortable;

  private final int length;
  /** Both by where they start. */
  private final TreeMap<Integer, MutatedForm> mutated = new TreeMap<>();
  private final Map<Integer, Text> others = new HashMap<>();
  private int countedUpTo;
  private int countedLines = 1;

  Source(String file, String text) {
    this.file = file;
    this.text = text;
    isPortable = file != null && file.endsWith(".cljc");
    int mark = text.lastIndexOf(PLAN_MARK);
    length = mark < 0 ? text.length() : mark;
    if (mark < 0) return;
    for (Object plan : Json.<List<Object>>parse(text.substring(mark + PLAN_MARK.length()))) {
      MutatedForm form = new MutatedForm(this, plan);
      mutated.put(form.start, form);
    }
  }

  /** Gives the value of the last form. */
  Object load() {
    Object value = null;
    for (int at = 0; at < length; ) {
      MutatedForm form = mutated.get(at);
      Text other = form == null ? otherAt(at) : null;
      try {
        Object result = form != null ? form.run() : other.run();
        if (form != null || !other.isEmpty) value = result;
      } catch (Throwable error) {
        Step failed = form != null ? form.step : other;
        Loader.noteFailure(this, failed != null ? failed.line : lineAt(at), error);
        throw error;
      }
      Loader.noteNamespace(RT.CURRENT_NS.deref().toString(), file);
      at = form != null ? form.end : other.end;
    }
    return value;
  }

  private Text otherAt(int at) {
    if (!others.containsKey(at)) {
      Integer next = mutated.higherKey(at);
      others.put(at, new Text(text, at, next == null ? length : next, lineAt(at), isPortable));
    }
    return others.get(at);
  }

  int lineAt(int offset) {
    for (; countedUpTo < offset; countedUpTo++) if (text.charAt(countedUpTo) == '\n') countedLines++;
    while (countedUpTo > offset) if (text.charAt(--countedUpTo) == '\n') countedLines--;
    return countedLines;
  }

  void hitUncompilable() {
    for (MutatedForm form : mutated.values()) form.hitUncompilable();
  }
}
