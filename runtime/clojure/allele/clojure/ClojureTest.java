package allele.clojure;

import allele.runtime.Tally;
import clojure.lang.AFn;
import clojure.lang.AFunction;
import clojure.lang.IDeref;
import clojure.lang.IFn;
import clojure.lang.Keyword;
import clojure.lang.MultiFn;
import clojure.lang.RT;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tests of one namespace, run as {@code clojure.test/test-vars} runs them. */
final class ClojureTest extends Run.Batch {
  private static final Var TEST_VAR = var("test-var");
  private static final Var COUNTERS = var("*report-counters*");
  private static final Var JOIN = var("join-fixtures");
  private static final Keyword TEST = Keyword.intern("test");
  private static final Keyword FAIL = Keyword.intern("fail");
  private static final Keyword ERROR = Keyword.intern("error");
  private static final Keyword ONCE = Keyword.intern("clojure.test", "once-fixtures");
  private static final Keyword EACH = Keyword.intern("clojure.test", "each-fixtures");

  private final List<Var> tests = new ArrayList<>();
  private final Object fixtures;
  private final IFn testVar;
  /** The runner goes by these. A test may run others with counters of their own. */
  private final Object counters = COUNTERS.deref();
  private int first;
  private volatile long failuresSeen;

  private ClojureTest(Iterable<?> vars, Object fixtures, IFn testVar) {
    for (Object var : vars) if (RT.get(RT.meta(var), TEST) != null) tests.add((Var) var);
    this.fixtures = fixtures;
    this.testVar = testVar;
  }

  private static Var var(String name) {
    return RT.var("clojure.test", name);
  }

  static void install() {
    MultiFn report = (MultiFn) var("report").deref();
    for (Keyword type : new Keyword[] {FAIL, ERROR}) report.addMethod(type, new Reporter(type, report.getMethod(type)));
    final IFn usual = (IFn) TEST_VAR.deref();
    // A namespace with a test-ns-hook calls its tests itself.
    TEST_VAR.bindRoot(
        new AFn() {
          @Override
          public Object invoke(Object var) {
            Run run = Run.ofRunner();
            if (run == null) return usual.invoke(var);
            run.perform(new ClojureTest((Iterable<?>) RT.vector(var), null, usual));
            return null;
          }
        });
  }

  /** Takes the vars that {@code test-vars} was given, and gives those that it should still run. */
  static Object intercept(Object vars) {
    Run run = Run.ofRunner();
    if (run == null) return vars;
    Object namespaceOf = Internals.core("comp").invoke(Keyword.intern("ns"), Internals.core("meta"));
    for (Map.Entry<?, ?> group : ((Map<?, ?>) Internals.core("group-by").invoke(namespaceOf, vars)).entrySet()) {
      run.perform(new ClojureTest((Iterable<?>) group.getValue(), RT.meta(group.getKey()), TEST_VAR));
    }
    return null;
  }

  @Override
  void register(Run run) {
    for (int index = 0; index < tests.size(); index++) {
      Var test = tests.get(index);
      first = run.add(test.ns.toString(), test.sym.getName()) - index;
    }
  }

  @Override
  void runChosen(final Run run) {
    boolean isWanted = run.isWhole;
    for (int index = 0; index < tests.size(); index++) isWanted |= run.wants(first + index);
    if (!isWanted) return;
    failuresSeen = failures();
    final IFn each = (IFn) JOIN.invoke(RT.get(fixtures, EACH));
    ((IFn) JOIN.invoke(RT.get(fixtures, ONCE)))
        .invoke(
            new Action() {
              @Override
              void act() {
                checkCounters(run);
                for (int index = 0; index < tests.size(); index++) if (run.wants(first + index)) runOne(run, index, each);
              }
            });
    checkCounters(run);
  }

  private void runOne(Run run, final int index, IFn fixture) {
    run.begin(first + index);
    try {
      fixture.invoke(
          new Action() {
            @Override
            void act() {
              try {
                testVar.invoke(tests.get(index));
              } catch (Decided decided) {
                // The fixtures go on to their teardown.
              }
            }
          });
      checkCounters(run);
    } catch (Throwable error) {
      run.threw(error);
    }
    run.end();
  }

  private long failures() {
    Object counts = counters == null ? null : ((IDeref) counters).deref();
    return RT.longCast(RT.get(counts, FAIL, 0)) + RT.longCast(RT.get(counts, ERROR, 0));
  }

  /** A library may have put its own reporters in the place of Allele's. */
  private void checkCounters(Run run) {
    if (failures() > failuresSeen) run.fail("an assertion failed");
    failuresSeen = failures();
  }

  /** Fixtures may check that they are given a function. */
  private abstract static class Action extends AFunction {
    abstract void act();

    @Override
    public Object invoke() {
      act();
      return null;
    }
  }

  /** Ends a test at its first failure. */
  private static final class Decided extends Error {
    Decided() {
      super(null, null, false, false);
    }
  }

  private static final class Reporter extends AFn {
    private final Keyword type;
    private final IFn usual;

    Reporter(Keyword type, IFn usual) {
      this.type = type;
      this.usual = usual;
    }

    @Override
    public Object invoke(Object event) {
      Run run = Run.current;
      ClojureTest batch = Run.batch() instanceof ClojureTest ? (ClojureTest) Run.batch() : null;
      if (batch == null || batch.counters == null || batch.counters != COUNTERS.deref()) return usual.invoke(event);
      var("inc-report-counter").invoke(type);
      batch.failuresSeen = batch.failures();
      run.hasFailed = true;
      if (!run.tally.isDecided()) run.fail(describe(event));
      boolean isInBody = run.isOnItsThread() && RT.seq(var("*testing-vars*").deref()) != null;
      if (isInBody && run.tally.isDecided()) throw new Decided();
      return null;
    }

    /** Printing a value that a mutant has made could take for ever. */
    private static String describe(Object event) {
      Object actual = RT.get(event, Keyword.intern("actual"));
      if (actual instanceof Throwable) return Tally.messageOf((Throwable) actual);
      Var.pushThreadBindings(RT.map(Internals.core("*print-length*"), 20, Internals.core("*print-level*"), 6));
      try {
        String expected = "expected " + RT.printString(RT.get(event, Keyword.intern("expected")));
        return Switches.on.isEmpty() ? expected + "\nactual " + RT.printString(actual) : expected;
      } finally {
        Var.popThreadBindings();
      }
    }
  }
}
