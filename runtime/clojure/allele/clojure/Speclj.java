package allele.clojure;

import allele.runtime.Tally;
import clojure.lang.AFn;
import clojure.lang.IDeref;
import clojure.lang.IFn;
import clojure.lang.ISeq;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Reflector;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** One top-level description. This is the one file that knows Speclj's insides. It was tested with 3.12.2. */
final class Speclj extends Run.Batch {
  private static IFn doDescription;
  private static IFn doCharacteristics;

  private final Object description;
  private final List<String> names = new ArrayList<>();
  /** For a characteristic its index, and for a description the indexes in it, each as a range. */
  private final Map<Object, int[]> ranges = new IdentityHashMap<>();
  private int first;
  private Object results;

  private Speclj(Object description) {
    this.description = description;
    list(description, "");
  }

  /** Does nothing until Speclj is loaded, and nothing after. */
  static void install() {
    Namespace running = doDescription == null ? Namespace.find(Symbol.intern("speclj.running")) : null;
    Var descriptions = running == null ? null : running.findInternedVar(Symbol.intern("do-description"));
    Var characteristics = running == null ? null : running.findInternedVar(Symbol.intern("do-characteristics"));
    if (descriptions == null || characteristics == null) return;
    doDescription = (IFn) descriptions.deref();
    doCharacteristics = (IFn) characteristics.deref();
    descriptions.bindRoot(
        new AFn() {
          @Override
          public Object invoke(Object description, Object reporters) {
            Run run = Run.ofRunner();
            if (run == null) return isSkipped(description) ? null : doDescription.invoke(description, reporters);
            Speclj batch = new Speclj(description);
            run.perform(batch);
            return batch.results;
          }
        });
    characteristics.bindRoot(
        new AFn() {
          @Override
          public Object invoke(Object all, Object reporters) {
            return active() == null ? doCharacteristics.invoke(all, reporters) : active().runEach(Run.current, all);
          }
        });
  }

  /** Null inside a spec, which may run specs of its own. */
  private static Speclj active() {
    return Run.batch() instanceof Speclj && !Run.current.isInTest() ? (Speclj) Run.batch() : null;
  }

  private static boolean isSkipped(Object component) {
    int[] range = active() == null ? null : active().ranges.get(component);
    if (range == null) return false;
    for (int index = range[0]; index < range[1]; index++) if (Run.current.wants(active().first + index)) return false;
    return !Run.current.isWhole || Run.current.tally.isDecided();
  }

  /** In the order in which Speclj runs them. */
  private void list(Object context, String above) {
    String title = above + Reflector.getInstanceField(context, "name") + " ";
    int start = names.size();
    for (Object characteristic : partsOf(context, "characteristics")) {
      ranges.put(characteristic, new int[] {names.size(), names.size() + 1});
      names.add(title + Reflector.getInstanceField(characteristic, "name"));
    }
    for (Object child : partsOf(context, "children")) list(child, title);
    ranges.put(context, new int[] {start, names.size()});
  }

  private static Iterable<?> partsOf(Object context, String field) {
    return (Iterable<?>) ((IDeref) Reflector.getInstanceField(context, field)).deref();
  }

  @Override
  void register(Run run) {
    String namespace = String.valueOf(Reflector.getInstanceField(description, "ns"));
    for (int index = 0; index < names.size(); index++) first = run.add(namespace, names.get(index)) - index;
  }

  @Override
  void runChosen(Run run) {
    results = isSkipped(description) ? null : doDescription.invoke(description, null);
  }

  private Object runEach(Run run, Object characteristics) {
    List<Object> all = new ArrayList<>();
    for (Object characteristic : (Iterable<?>) characteristics) {
      if (isSkipped(characteristic)) continue;
      run.begin(first + ranges.get(characteristic)[0]);
      try {
        for (ISeq rest = RT.seq(doCharacteristics.invoke(RT.vector(characteristic), null)); rest != null; rest = rest.next()) {
          all.add(rest.first());
          if (!rest.first().getClass().getName().endsWith(".FailResult")) continue;
          run.fail(messageOf((Throwable) Reflector.getInstanceField(rest.first(), "failure")));
        }
      } catch (Throwable error) {
        run.threw(error);
      }
      run.end();
    }
    return all;
  }

  /** A failed expectation is an {@code ex-info}, whose class says nothing. */
  private static String messageOf(Throwable failure) {
    return Tally.messageOf(failure).replace("clojure.lang.ExceptionInfo: ", "");
  }
}
