package allele.clojure;

import allele.runtime.Json;
import clojure.lang.Compiler;
import clojure.lang.Keyword;
import clojure.lang.Namespace;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.List;

/** How to put one mutant into its form. See src/languages/clojure/switcher.ts, which makes the plan. */
final class Mutant {
  final int slot;
  final Splice edit;
  /** Notes that the mutant's place was reached. */
  final Splice probe;
  /** Makes the choice while the code runs. Null where only the edit will do. */
  final Splice choice;
  /** Show the original's values, inside that choice. */
  final List<Splice> watches = new ArrayList<>();

  /** Call just before the form is compiled, when it is known which symbols are macros. */
  Mutant(Object plan, boolean definesMacros) {
    slot = Json.<Double>get(plan, "slot").intValue();
    List<Object> edited = Json.get(plan, "edit");
    edit = new Splice(edited, (String) edited.get(2), null);

    List<Object> probed = Json.get(plan, "probe");
    List<Object> switched = Json.get(plan, "switch");
    for (List<Object> guard : Json.<List<List<Object>>>get(plan, "guards")) {
      if (!seesCode((String) guard.get(2), definesMacros)) continue;
      probed = guard;
      switched = null;
      break;
    }
    probe = new Splice(probed, "(do (allele.clojure.Switches/hit " + slot + ") ", ")");
    choice = switched == null ? null : new Splice(switched, (String) switched.get(2), (String) switched.get(3));
    for (List<Object> watch : Json.<List<List<Object>>>get(plan, "watches")) {
      watches.add(new Splice(watch, (String) watch.get(2), (String) watch.get(3)));
    }
  }

  private static boolean seesCode(String name, boolean definesMacros) {
    Object meaning = Compiler.maybeResolveIn((Namespace) RT.CURRENT_NS.deref(), Symbol.intern(name));
    if (!(meaning instanceof Var)) return definesMacros;
    Var var = (Var) meaning;
    boolean isInlined = RT.get(var.meta(), Keyword.intern("inline")) != null;
    return var.isMacro() || (isInlined && !var.ns.name.getName().equals("clojure.core"));
  }
}
