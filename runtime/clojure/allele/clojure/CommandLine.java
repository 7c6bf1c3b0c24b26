package allele.clojure;

import clojure.lang.AFn;
import clojure.lang.Compiler;
import clojure.lang.IFn;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Util;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Does what {@code clojure.main} does with its arguments, in a process in which it has done so before. */
final class CommandLine extends AFn {
  private final IFn withBindings = (IFn) Compiler.eval(RT.readString("(fn* [f] (clojure.main/with-bindings (f)))"));
  private final List<String> args;

  CommandLine(String[] args) {
    this.args = Arrays.asList(args);
  }

  void perform() {
    withBindings.invoke(this);
  }

  @Override
  public Object invoke() {
    Internals.core("in-ns").invoke(Symbol.intern("user"));
    Internals.core("refer").invoke(Symbol.intern("clojure.core"));
    try {
      RT.maybeLoadResourceScript("user.clj");
    } catch (IOException error) {
      throw Util.sneakyThrow(error);
    }

    int main = 0;
    while (main < args.size() && args.get(main).matches("-[ie]|--init|--eval")) main += 2;
    boolean isNamespace = main < args.size() && args.get(main).matches("-m|--main");
    int rest = Math.min(args.size(), main + (isNamespace ? 2 : 1));
    Object arguments = RT.seq(args.subList(rest, args.size()));
    Internals.core("*command-line-args*").set(arguments);

    for (int index = 0; index < main; index += 2) {
      if (args.get(index).matches("-e|--eval")) Loader.evaluate(args.get(index + 1));
      else loadScript(args.get(index + 1));
    }
    if (isNamespace) {
      Internals.core("require").invoke(Symbol.intern(args.get(main + 1)));
      RT.var(args.get(main + 1), "-main").applyTo(RT.seq(arguments));
    } else if (main < args.size()) loadScript(args.get(main));
    return null;
  }

  private static void loadScript(String path) {
    RT.var("clojure.main", "load-script").invoke(path);
  }
}
