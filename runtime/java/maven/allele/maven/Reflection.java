package allele.maven;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;

/** Calls Maven without having been compiled against it. */
final class Reflection {
  private Reflection() {}

  static Object call(Object target, String name, Object... args) throws ReflectiveOperationException {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && takes(method, args) && method.trySetAccessible()) return method.invoke(target, args);
    }
    throw new NoSuchMethodException(target.getClass().getName() + "." + name);
  }

  static Object make(String className, Object... args) throws ReflectiveOperationException {
    for (Constructor<?> each : Class.forName(className).getConstructors()) if (takes(each, args)) return each.newInstance(args);
    throw new NoSuchMethodException(className);
  }

  private static boolean takes(Executable method, Object[] args) {
    Class<?>[] types = method.getParameterTypes();
    if (types.length != args.length) return false;
    for (int index = 0; index < args.length; index++) if (args[index] != null && !types[index].isInstance(args[index])) return false;
    return true;
  }
}
