package allele.harness;

import allele.runtime.Calls;
import allele.runtime.Json;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The constructors, methods and fields that a test can use, for {@code allele suggest}. */
final class Members implements Calls.Subject {
  /** The little of the JDK that it takes to make some arguments, and to look into some results. */
  private static final String[] FROM_THE_JDK = {
    "java.lang.StringBuilder#<init>()V",
    "java.lang.StringBuilder#toString()Ljava/lang/String;",
    "java.lang.StringBuffer#<init>()V",
    "java.lang.StringBuffer#toString()Ljava/lang/String;",
    "java.util.Collection#size()I",
    "java.util.Optional#isPresent()Z",
    "java.util.Optional#get()Ljava/lang/Object;",
    "java.util.Properties#<init>()V",
    "java.util.Properties#setProperty(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;",
  };

  /** By class name. */
  private final Map<String, String> sources;
  private final Map<String, Map<String, Member>> byClass = new HashMap<>();
  private final Map<String, String> offered = new TreeMap<>();
  private final Data data = new Data(this);
  private Listener listener;

  Members(Map<String, String> sources) {
    this.sources = sources;
  }

  @Override
  public void listen(List<String> files, Calls calls) {
    Set<String> wanted = new LinkedHashSet<>(files);
    for (Map.Entry<String, String> each : sources.entrySet()) if (wanted.contains(each.getValue())) offered.put(each.getKey(), each.getValue());
    listener = new Listener(offered.keySet(), sources.keySet(), calls);
  }

  @Override
  public List<Object> entries() throws ClassNotFoundException {
    listener.stop();
    List<Object> entries = new ArrayList<>();
    for (String id : FROM_THE_JDK) entries.add(entryOf(id, find(id)));
    for (String name : offered.keySet()) {
      try {
        Class<?> type = load(name);
        if (!isNamed(type)) continue;
        // A class that keeps to its package is tested from within that.
        boolean isOpen = Modifier.isPublic(type.getModifiers()) && Arrays.stream(type.getMethods()).anyMatch(each -> each.getDeclaringClass() == type);
        for (Map.Entry<String, Member> each : membersOf(name).entrySet()) {
          boolean isMeant = !isOpen || Modifier.isPublic(each.getValue().getModifiers()) || listener.usedByTests.contains(each.getKey());
          if (isMeant && isUsable(each.getValue())) entries.add(entryOf(each.getKey(), each.getValue()));
        }
      } catch (LinkageError | ClassNotFoundException | TypeNotPresentException unloadable) {
        // It needs a library that the tests do not have, or belongs to another module.
      }
    }
    return entries;
  }

  private static boolean isNamed(Class<?> type) {
    return type == null || (type.getCanonicalName() != null && !Modifier.isPrivate(type.getModifiers()) && isNamed(type.getEnclosingClass()));
  }

  private static boolean isUsable(Member member) {
    Class<?> owner = member.getDeclaringClass();
    int modifiers = member.getModifiers();
    if (member.isSynthetic() || Modifier.isPrivate(modifiers) || member.getName().matches("main|hashCode|finalize")) return false;
    if (member instanceof Field) return !Modifier.isStatic(modifiers) || "object".equals(Data.typeOf(((Field) member).getType()).get("kind"));
    if (member instanceof Method) return true;
    return !Modifier.isAbstract(owner.getModifiers()) && (!owner.isMemberClass() || Modifier.isStatic(owner.getModifiers()));
  }

  /** See {@code Entry} in src/engine/calls.ts. A static member is named with its class. */
  private Object entryOf(String id, Member member) {
    Class<?> owner = member.getDeclaringClass();
    boolean isConstructor = member instanceof Constructor;
    boolean isStatic = isConstructor || Modifier.isStatic(member.getModifiers());
    List<Object> parameters = new ArrayList<>();
    if (member instanceof Executable) for (Type type : ((Executable) member).getGenericParameterTypes()) parameters.add(Data.typeOf(type));
    Type gives = isConstructor ? owner : member instanceof Field ? ((Field) member).getGenericType() : ((Method) member).getGenericReturnType();
    Set<String> also = new LinkedHashSet<>();
    addSupertypes(Data.rawOf(gives), also);
    return Json.object(
        "id", id,
        "kind", isConstructor ? "constructor" : member instanceof Field ? (isStatic ? "constant" : "property") : isStatic ? "function" : "method",
        "file", offered.get(owner.getName()),
        "name", isConstructor ? owner.getCanonicalName() : isStatic ? owner.getCanonicalName() + "." + member.getName() : member.getName(),
        "owner", isStatic ? null : owner.getCanonicalName(),
        "parameters", parameters,
        "gives", Data.typeOf(gives),
        "also", also,
        "mayThrow", member instanceof Executable && ((Executable) member).getExceptionTypes().length > 0);
  }

  private static void addSupertypes(Class<?> type, Set<String> names) {
    List<Class<?>> direct = new ArrayList<>(Arrays.asList(type.getInterfaces()));
    direct.add(type.getSuperclass());
    for (Class<?> each : direct) if (each != null && each.getCanonicalName() != null && names.add(each.getCanonicalName())) addSupertypes(each, names);
  }

  static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
  }

  private Map<String, Member> membersOf(String className) throws ClassNotFoundException {
    if (byClass.containsKey(className)) return byClass.get(className);
    Class<?> type = load(className);
    Map<String, Member> members = new TreeMap<>();
    for (Field field : type.getDeclaredFields()) members.put(className + "#" + field.getName(), field);
    for (Constructor<?> each : type.getDeclaredConstructors()) members.put(className + "#<init>" + descriptorOf(void.class, each), each);
    for (Method each : type.getDeclaredMethods()) members.put(className + "#" + each.getName() + descriptorOf(each.getReturnType(), each), each);
    byClass.put(className, members);
    return members;
  }

  private static String descriptorOf(Class<?> result, Executable executable) {
    return MethodType.methodType(result, executable.getParameterTypes()).toMethodDescriptorString();
  }

  private Member find(String id) throws ClassNotFoundException {
    return membersOf(id.substring(0, id.indexOf('#'))).get(id);
  }

  @Override
  public Object perform(Object call) throws Throwable {
    Object result;
    try {
      result = invoke(call, null);
    } catch (InvocationTargetException thrown) {
      throw thrown.getCause();
    }
    Member member = find(Json.get(call, "entry"));
    Class<?> declared = member instanceof Method ? ((Method) member).getReturnType() : member instanceof Field ? ((Field) member).getType() : Object.class;
    try {
      if (declared != void.class && (result == null || declared.isArray() == result.getClass().isArray())) return Data.describe(result, null);
    } catch (Calls.Unfit unfit) {
      if (Collection.class.isAssignableFrom(declared)) return Json.object("kind", "opaque", "type", Collection.class.getName());
    }
    return Calls.opaque();
  }

  /** For a call that makes an argument. */
  Object evaluate(Object call) throws Throwable {
    try {
      Object result = invoke(call, null);
      List<Object> steps = Json.get(call, "steps");
      if (steps != null && !steps.isEmpty() && result == null) throw new Calls.Unfit();
      if (steps != null) for (Object step : steps) invoke(step, result);
      return result;
    } catch (InvocationTargetException thrown) {
      throw new Calls.Early();
    }
  }

  /** A step is given its object. Any other call of a member has it as its first item. */
  private Object invoke(Object call, Object given) throws Throwable {
    Member member = find(Json.get(call, "entry"));
    List<Object> items = Json.get(call, "items");
    boolean hasSelf = given == null && !(member instanceof Constructor) && !Modifier.isStatic(member.getModifiers());
    Object self = hasSelf ? data.build(items.get(0), member.getDeclaringClass()) : given;
    Type[] types = member instanceof Executable ? ((Executable) member).getGenericParameterTypes() : new Type[0];
    if ((hasSelf && self == null) || types.length != items.size() - (hasSelf ? 1 : 0)) throw new Calls.Unfit();
    Object[] args = new Object[types.length];
    for (int index = 0; index < args.length; index++) args[index] = data.build(items.get(index + (hasSelf ? 1 : 0)), types[index]);
    try {
      ((AccessibleObject) member).trySetAccessible();
      if (member instanceof Field) return ((Field) member).get(self);
      return member instanceof Method ? ((Method) member).invoke(self, args) : ((Constructor<?>) member).newInstance(args);
    } catch (IllegalArgumentException | IllegalAccessException | InstantiationException mismatch) {
      throw new Calls.Unfit();
    }
  }
}
