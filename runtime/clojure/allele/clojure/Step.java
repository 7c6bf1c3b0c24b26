package allele.clojure;

import clojure.lang.Compiler;
import clojure.lang.IFn;
import clojure.lang.IPersistentCollection;
import clojure.lang.IPersistentMap;
import clojure.lang.ISeq;
import clojure.lang.IType;
import clojure.lang.Keyword;
import clojure.lang.PersistentVector;
import clojure.lang.RT;
import clojure.lang.Symbol;
import clojure.lang.Var;
import java.util.ArrayList;
import java.util.List;

/** A top-level form. It is evaluated as {@link Compiler#eval} does it, but compiled only when its premises have changed. */
abstract class Step {
  private static final Symbol DO = Symbol.intern("do");
  private static final Symbol FN = Symbol.intern("fn*");
  private static final Keyword LINE = Keyword.intern("line");
  private static final Keyword COLUMN = Keyword.intern("column");

  /** Tells an error in compiling from one in running. */
  static Throwable lastCompileError;

  /** Where the form starts, once it has been read. */
  Object line;

  private Compiled kept;

  Step(Object line) {
    this.line = line;
  }

  abstract Object read();

  Object run() {
    Compiled compiled = kept;
    if (compiled != null && compiled.premises.hold()) compiled.premises.reenact();
    else {
      compiled = compile();
      if (!Switches.sawMutant) kept = compiled;
    }
    return compiled.run();
  }

  private Compiled compile() {
    Compiled compiled = new Compiled();
    Hooks.noting = compiled.premises;
    try {
      Object form = read();
      IPersistentMap meta = RT.meta(form);
      line = RT.get(meta, LINE, line);
      Var.pushThreadBindings(RT.map(Compiler.LOADER, RT.makeClassLoader(), Compiler.LINE, line, Compiler.COLUMN, RT.get(meta, COLUMN, 1)));
      try {
        compiled.analyze(expanded(form), line);
      } finally {
        Var.popThreadBindings();
      }
      return compiled;
    } catch (Throwable error) {
      lastCompileError = error;
      throw error;
    } finally {
      Hooks.noting = null;
      compiled.premises.close();
    }
  }

  private static Object expanded(Object form) {
    Object next = Compiler.macroexpand1(form);
    return next == form ? form : expanded(next);
  }

  private static final class Compiled {
    final Premises premises = new Premises();
    /** Each form in a {@code do} is compiled only when those before it have run. */
    private final List<Step> parts = new ArrayList<>();
    private Object expression;
    private boolean isFunction;

    void analyze(Object form, Object line) {
      if (form instanceof ISeq && DO.equals(RT.first(form))) {
        for (ISeq rest = RT.next(form); rest != null; rest = rest.next()) parts.add(new Part(rest.first(), line));
        return;
      }
      Object head = form instanceof IPersistentCollection ? RT.first(form) : null;
      boolean isDefinition = head instanceof Symbol && ((Symbol) head).getName().startsWith("def");
      isFunction = form instanceof IType || (form instanceof IPersistentCollection && !isDefinition);
      if (isFunction) expression = Compiler.analyze(Compiler.C.EXPRESSION, RT.list(FN, PersistentVector.EMPTY, form));
      else expression = Compiler.analyze(Compiler.C.EVAL, form);
    }

    Object run() {
      Object value = expression == null ? null : Internals.evaluate(expression);
      for (Step part : parts) value = part.run();
      return isFunction ? ((IFn) value).invoke() : value;
    }
  }

  private static final class Part extends Step {
    private final Object form;

    Part(Object form, Object line) {
      super(line);
      this.form = form;
    }

    @Override
    Object read() {
      return form;
    }
  }
}
