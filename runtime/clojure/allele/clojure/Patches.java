package allele.clojure;

import allele.runtime.ClassFile;
import java.io.ByteArrayOutputStream;
import java.lang.instrument.ClassFileTransformer;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;

/** Has Clojure's own classes call {@link Hooks}. It was tested with Clojure 1.11 and 1.12. */
final class Patches implements ClassFileTransformer {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int ALOAD_0 = 0x2a;
  private static final int ASTORE_0 = 0x4b;

  /**
   * A class; the starts of its methods' names and descriptors; the hook; the locals to pass it; and the type of its
   * result, which takes the first argument's place.
   */
  private static final String[][] HOOKS = {
    {"clojure/lang/Var", "get( deref( getRawRoot(", "reading", "0", "V"},
    {"clojure/lang/Var", "bindRoot(", "binding", "", "V"},
    {"clojure/lang/Namespace", "getMapping( findInternedVar(", "lookingUp", "01", "V"},
    {"clojure/lang/Namespace", "intern(", "interning", "01", "V"},
    {"clojure/lang/Namespace", "findOrCreate(", "creating", "0", "V"},
    {"clojure/lang/Namespace", "remove(", "removing", "0", "V"},
    {"clojure/lang/RT", "classForName(Ljava/lang/String;Z", "findingClass", "0", "V"},
    {"clojure/lang/DynamicClassLoader", "defineClass(", "definingClass", "1", "V"},
    {"clojure/lang/Compiler", "load(Ljava/io/Reader;L", "loading", "01", "Ljava/io/Reader;"},
    {"clojure/lang/Compiler$RecurExpr", "emit(", "emittingRecur", "3", "V"},
    {"clojure/test$test_vars", "invokeStatic(", "testing", "0", OBJECT},
    // Every endless sequence and every endless reduction passes through one of these.
    {"clojure/lang/RT", "isReduced(", "turn", "", "V"},
    {"clojure/lang/LazySeq", "seq(", "turn", "", "V"},
    {"clojure/lang/Iterate", "next(", "turn", "", "V"},
    {"clojure/lang/Repeat", "next(", "turn", "", "V"},
    {"clojure/lang/Cycle", "next(", "turn", "", "V"},
  };

  /** Whether a library written in Java is in use. No reset reaches its static fields. */
  static volatile boolean sawJavaLibrary;

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> before, ProtectionDomain domain, byte[] bytes) {
    if (loader != Patches.class.getClassLoader() || name == null || name.startsWith("allele/")) return null;
    for (String[] hook : HOOKS) if (hook[0].equals(name)) return new ClassFile(bytes).patched(new Calls(name));
    if (!sawJavaLibrary && !name.startsWith("clojure/") && isFromClassPath(domain)) {
      sawJavaLibrary = !new String(bytes, StandardCharsets.ISO_8859_1).contains("Lclojure/lang/");
    }
    return null;
  }

  /** Proxies have no source, and the JDK's tools come from its image. */
  private static boolean isFromClassPath(ProtectionDomain domain) {
    return domain != null && domain.getCodeSource() != null && String.valueOf(domain.getCodeSource().getLocation()).startsWith("file:");
  }

  private static final class Calls implements ClassFile.Patch {
    private final String owner;

    Calls(String owner) {
      this.owner = owner;
    }

    @Override
    public byte[] before(ClassFile file, String name, String descriptor) {
      for (String[] hook : HOOKS) {
        if (!hook[0].equals(owner)) continue;
        for (String start : hook[1].split(" ")) if (name.concat(descriptor).startsWith(start)) return call(file, hook);
      }
      return null;
    }

    private static byte[] call(ClassFile file, String[] hook) {
      ByteArrayOutputStream code = new ByteArrayOutputStream();
      StringBuilder descriptor = new StringBuilder("(");
      for (char local : hook[3].toCharArray()) {
        code.write(ALOAD_0 + local - '0');
        descriptor.append(OBJECT);
      }
      code.write(file.call("allele/clojure/Hooks", hook[2], descriptor + ")" + hook[4]), 0, 3);
      if (!hook[4].equals("V")) code.write(ASTORE_0);
      return code.toByteArray();
    }
  }
}
