package allele.clojure;

import allele.runtime.Json;
import clojure.lang.Compiler;
import clojure.lang.RT;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A top-level form that has mutants. Most are switched while it runs. For the others it is compiled with the real edit. */
final class MutatedForm {
  /** The slots whose mutants take effect only when their form is loaded. */
  static final BitSet EDITED = new BitSet();

  /** The latest error in compiling a form with a real edit. */
  static Throwable editError;

  /** How much is put into the form. One that does not compile, as when a method grows too large, gets less. */
  private enum Level {
    SWITCHES,
    PROBES,
    NOTHING
  }

  final int start;
  final int end;
  /** The step that ran last. */
  Text step;

  private final Source source;
  private final List<Object> plans;
  private final List<Mutant> mutants = new ArrayList<>();
  private Object namespace;
  private Object uncheckedMath;
  /** Known once the form has been compiled with no mutant. */
  private Level settled;
  private Text usual;
  private Text edited;

  MutatedForm(Source source, Object plan) {
    this.source = source;
    start = Json.<Double>get(plan, "start").intValue();
    end = Json.<Double>get(plan, "end").intValue();
    plans = Json.get(plan, "mutants");
  }

  Object run() {
    namespace = RT.CURRENT_NS.deref();
    uncheckedMath = RT.UNCHECKED_MATH.deref();
    if (mutants.isEmpty()) {
      boolean definesMacros = source.text.substring(start + 1, end).contains("(defmacro");
      for (Object plan : plans) mutants.add(new Mutant(plan, definesMacros));
    }
    for (Level level = settled != null ? settled : Level.SWITCHES; ; level = Level.values()[level.ordinal() + 1]) {
      try {
        return runAt(level);
      } catch (Throwable error) {
        if (settled != null || level == Level.NOTHING || error != Step.lastCompileError) throw error;
      }
    }
  }

  private Object runAt(Level level) {
    List<Mutant> on = new ArrayList<>();
    boolean needsEdit = false;
    for (Mutant mutant : mutants) {
      if (level == Level.NOTHING) Switches.hit(mutant.slot);
      if (!isSwitched(mutant, level)) EDITED.set(mutant.slot);
      if (!Switches.on.contains(mutant.slot)) continue;
      on.add(mutant);
      needsEdit |= !isSwitched(mutant, level);
    }
    if (needsEdit) return runEdited(on, level);

    if (settled == null) usual = stepOf(switchedText(level));
    Object value = (step = usual).run();
    settled = level;
    return value;
  }

  private Object runEdited(List<Mutant> on, Level level) {
    List<Splice> splices = new ArrayList<>();
    if (level != Level.NOTHING) for (Mutant mutant : on) splices.add(mutant.probe);
    for (Mutant mutant : on) splices.add(mutant.edit);
    String text = Splice.apply(splices, source.text, start, end);
    if (edited == null || !edited.text.equals(text)) edited = stepOf(text);
    try {
      return (step = edited).run();
    } catch (Throwable error) {
      for (Mutant mutant : on) Switches.hit(mutant.slot);
      if (error == Step.lastCompileError) editError = Hooks.rootOf(error);
      throw error;
    } finally {
      Switches.sawMutant = true;
    }
  }

  private static boolean isSwitched(Mutant mutant, Level level) {
    return level == Level.SWITCHES && mutant.choice != null;
  }

  /** A probe goes outside a switch of the same range, which may be a step or a head, and no expression. */
  private String switchedText(Level level) {
    List<Splice> splices = new ArrayList<>();
    for (Mutant mutant : mutants) if (level != Level.NOTHING && !isSwitched(mutant, level)) splices.add(mutant.probe);
    for (Mutant mutant : mutants) if (isSwitched(mutant, level)) splices.add(mutant.choice);
    for (Mutant mutant : mutants) if (isSwitched(mutant, level)) splices.addAll(mutant.watches);
    return Splice.apply(splices, source.text, start, end);
  }

  private Text stepOf(String text) {
    return new Text(text, 0, text.length(), source.lineAt(start), source.isPortable);
  }

  /** An edit that does not compile is detected even where no test reaches it, so it counts as hit while loading. */
  void hitUncompilable() {
    for (Mutant mutant : mutants) {
      if (Switches.REACHED[mutant.slot] || !EDITED.get(mutant.slot)) continue;
      List<Splice> splices = new ArrayList<>();
      splices.add(mutant.edit);
      Loader.isSpoilt = true;
      Var.pushThreadBindings(RT.map(RT.CURRENT_NS, namespace, RT.UNCHECKED_MATH, uncheckedMath));
      try {
        Compiler.eval(stepOf("(fn* [] " + Splice.apply(splices, source.text, start, end) + ")").read());
      } catch (Throwable error) {
        Switches.hit(mutant.slot);
      } finally {
        Var.popThreadBindings();
      }
    }
  }
}
