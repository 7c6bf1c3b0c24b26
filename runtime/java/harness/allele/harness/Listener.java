package allele.harness;

import allele.runtime.Calls;
import allele.runtime.ClassFile;
import allele.runtime.Json;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Notes the calls that the tests make, for {@code allele suggest}. Each method is patched to hand over its arguments,
 * and each constructor its object. An object is known by the test's call during which it was made, and by the methods
 * that the test has called on it since.
 */
public final class Listener {
  private static final int MOST_LOOKS = 3000;
  private static final int MOST_STEPS = 8;
  private static final int LONGEST_CALL = 6000;
  private static final int SYNTHETIC = 0x1000;
  private static final Pattern PARAMETER = Pattern.compile("\\[*(?:L[^;]+;|\\w)");

  private static volatile Listener current;

  final Set<String> usedByTests = new HashSet<>();
  private final Set<String> offered;
  private final Set<String> ofProject;
  private final Calls calls;
  private final Thread thread = Thread.currentThread();
  private final List<String> ids = Collections.synchronizedList(new ArrayList<>());
  /** The ids of those that are called on an object. */
  private final Set<String> methods = Collections.synchronizedSet(new HashSet<>());
  private final int[] looks = new int[Short.MAX_VALUE];
  private final Map<Object, Map<String, Object>> recipes = new IdentityHashMap<>();
  private final List<Object> arguments = new ArrayList<>();
  /** The latest call that a test made itself, if it could be described. */
  private Map<String, Object> outer;

  Listener(Set<String> offered, Set<String> ofProject, Calls calls) {
    this.offered = offered;
    this.ofProject = ofProject;
    this.calls = calls;
    current = this;
  }

  void stop() {
    current = null;
  }

  static byte[] patched(String name, byte[] bytes) {
    Listener listener = current;
    return listener == null || !listener.offered.contains(name) ? bytes : new ClassFile(bytes).patched(listener.new Hooks(name));
  }

  private static Listener onThisThread() {
    Listener listener = current;
    return listener != null && listener.thread == Thread.currentThread() ? listener : null;
  }

  public static void pass(Object value) {
    Listener listener = onThisThread();
    if (listener != null) listener.arguments.add(value);
  }

  public static void enter(int method) {
    Listener listener = onThisThread();
    if (listener == null) return;
    Object[] args = listener.arguments.toArray();
    listener.arguments.clear();
    if (listener.looks[method]++ < MOST_LOOKS) listener.note(listener.ids.get(method), args);
  }

  public static void made(Object object) {
    Listener listener = onThisThread();
    if (listener == null || listener.outer == null) return;
    String id = (String) listener.outer.get("entry");
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      if (id.startsWith(type.getName() + "#<init>") || id.endsWith(")L" + type.getName().replace('.', '/') + ";")) listener.recipes.put(object, listener.outer);
    }
  }

  private void note(String id, Object[] args) {
    // This method, `enter` and the patched method lie above the caller.
    String caller = StackWalker.getInstance().walk(frames -> frames.skip(3).findFirst()).map(StackWalker.StackFrame::getClassName).orElse("");
    boolean isInner = offered.contains(caller) || !ofProject.contains(caller);
    if (!isInner) outer = null;
    if (!isInner) usedByTests.add(id);
    if (isInner && !calls.wants(id, true)) return;
    List<Object> items = new ArrayList<>();
    try {
      for (Object each : args) items.add(Data.describe(each, recipes));
    } catch (RuntimeException unfit) {
      return;
    }
    Map<String, Object> call = Calls.call(id, items);
    if (Json.write(call).length() > LONGEST_CALL) return;
    if (calls.wants(id, isInner)) calls.hear(call, isInner);
    if (isInner) return;
    outer = call;
    if (methods.contains(id) && recipes.containsKey(args[0]) && (args.length > 1 || mayChange(id))) addStep(args[0], Calls.call(id, items.subList(1, items.size())));
  }

  /** Of a method that takes nothing: one that gives nothing, or its own kind of object. */
  private static boolean mayChange(String id) {
    return id.endsWith(")V") || id.endsWith(")L" + id.substring(0, id.indexOf('#')).replace('.', '/') + ";");
  }

  private void addStep(Object object, Object step) {
    Map<String, Object> recipe = new LinkedHashMap<>(recipes.get(object));
    List<Object> steps = new ArrayList<>(recipe.containsKey("steps") ? Json.<List<Object>>get(recipe, "steps") : List.of());
    if (steps.size() < MOST_STEPS) steps.add(step);
    recipe.put("steps", steps);
    recipes.put(object, recipe);
  }

  private final class Hooks implements ClassFile.Patch {
    private static final String OWNER = "allele/harness/Listener";
    private static final String PRIMITIVES = "ZBSCIJFD";
    private static final int ILOAD = 0x15;
    private static final int ALOAD = 0x19;
    private static final int SIPUSH = 0x11;

    private final String[] boxes = {"Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double"};
    private final String className;

    Hooks(String className) {
      this.className = className;
    }

    @Override
    public byte[] before(ClassFile file, String name, String descriptor) {
      boolean isConstructor = name.equals("<init>");
      if (name.equals("<clinit>") || (file.access & (Modifier.PRIVATE | SYNTHETIC)) != 0 || ids.size() >= looks.length) return isConstructor ? new byte[0] : null;
      String id = className + "#" + name + descriptor;
      ByteArrayOutputStream code = new ByteArrayOutputStream();
      int local = Modifier.isStatic(file.access) ? 0 : 1;
      if (local == 1 && !isConstructor) {
        methods.add(id);
        pass(file, code, "L", 0);
      }
      for (Matcher each = PARAMETER.matcher(descriptor.substring(1, descriptor.indexOf(')'))); each.find(); ) {
        pass(file, code, each.group(), local);
        local += each.group().matches("[JD]") ? 2 : 1;
      }
      synchronized (ids) {
        code.writeBytes(new byte[] {SIPUSH, (byte) (ids.size() >> 8), (byte) ids.size()});
        ids.add(id);
      }
      code.writeBytes(file.call(OWNER, "enter", "(I)V"));
      return code.toByteArray();
    }

    private void pass(ClassFile file, ByteArrayOutputStream code, String type, int local) {
      int primitive = PRIMITIVES.indexOf(type);
      // The loads of a long, a float and a double follow that of an int.
      code.write(primitive < 0 ? ALOAD : ILOAD + Math.max(primitive - PRIMITIVES.indexOf('I'), 0));
      code.write(local);
      String box = primitive < 0 ? null : "java/lang/" + boxes[primitive];
      if (box != null) code.writeBytes(file.call(box, "valueOf", "(" + type + ")L" + box + ";"));
      code.writeBytes(file.call(OWNER, "pass", "(Ljava/lang/Object;)V"));
    }

    @Override
    public byte[] after(ClassFile file, String name) {
      if (!name.equals("<init>")) return null;
      ByteArrayOutputStream code = new ByteArrayOutputStream();
      code.writeBytes(new byte[] {ALOAD, 0});
      code.writeBytes(file.call(OWNER, "made", "(Ljava/lang/Object;)V"));
      return code.toByteArray();
    }
  }
}
