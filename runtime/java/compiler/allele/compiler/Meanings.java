package allele.compiler;

import allele.runtime.Json;
import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** The types and the symbols that one file mentions. Each method gives an index into these, or -1 for none. */
final class Meanings {
  private static final Set<TypeKind> NO_VALUES =
      Set.of(TypeKind.EXECUTABLE, TypeKind.PACKAGE, TypeKind.MODULE, TypeKind.NONE, TypeKind.ERROR, TypeKind.OTHER);
  private static final Set<String> OF_OBJECT = Set.of("equals(java.lang.Object)", "hashCode()", "toString()");

  final List<Object> types = new ArrayList<>();
  final List<Object> symbols = new ArrayList<>();

  private final Types algebra;
  private final Elements elements;
  private final Map<Object, Integer> known = new IdentityHashMap<>();
  private final Map<String, Integer> byName = new HashMap<>();

  Meanings(JavacTask task) {
    algebra = task.getTypes();
    elements = task.getElements();
  }

  int type(TypeMirror type) {
    if (type == null || NO_VALUES.contains(type.getKind())) return -1;
    if (known.containsKey(type)) return known.get(type);
    String name = type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : type.toString();
    if (name.indexOf('@') >= 0) name = name.replaceAll("@[\\w.$]+(\\([^)]*\\))?[ ,]", "");
    if (!byName.containsKey(name)) {
      byName.put(name, types.size());
      types.add(Json.object("name", name, "classes", addClasses(type, new LinkedHashSet<>())));
    }
    known.put(type, byName.get(name));
    return byName.get(name);
  }

  /** The class that the type erases to, and then all that lie above it. */
  private Set<String> addClasses(TypeMirror type, Set<String> names) {
    TypeMirror erased = algebra.erasure(type);
    if (erased.getKind() != TypeKind.DECLARED) return names;
    TypeElement element = (TypeElement) algebra.asElement(erased);
    if (!names.add(elements.getBinaryName(element).toString())) return names;
    for (TypeMirror above : algebra.directSupertypes(erased)) addClasses(above, names);
    return names;
  }

  int symbol(Element element) {
    if (element == null) return -1;
    if (known.containsKey(element)) return known.get(element);
    Map<String, Object> symbol = Json.object("kind", element.getKind(), "name", element.getSimpleName());
    if (element instanceof VariableElement || element instanceof ExecutableElement) {
      symbol.put("modifiers", element.getModifiers());
      Element owner = element.getEnclosingElement();
      if (owner instanceof TypeElement) symbol.put("owner", elements.getBinaryName((TypeElement) owner));
    }
    if (element instanceof VariableElement) symbol.put("isConstant", ((VariableElement) element).getConstantValue() != null);
    if (element instanceof ExecutableElement) {
      ExecutableElement method = (ExecutableElement) element;
      StringBuilder descriptor = new StringBuilder("(");
      for (VariableElement parameter : method.getParameters()) descriptor.append(descriptorOf(parameter.asType()));
      symbol.put("descriptor", descriptor.append(')').append(descriptorOf(method.getReturnType())));
      symbol.put("returns", type(method.getReturnType()));
      symbol.put("mayThrow", !method.getThrownTypes().isEmpty());
    }
    known.put(element, symbols.size());
    symbols.add(symbol);
    return symbols.size() - 1;
  }

  /** The method that a lambda of this type stands for. */
  int function(TypeMirror type) {
    if (type == null || type.getKind() != TypeKind.DECLARED) return -1;
    TypeElement owner = (TypeElement) algebra.asElement(type);
    for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(owner))) {
      if (!method.getModifiers().contains(Modifier.ABSTRACT) || OF_OBJECT.contains(method.toString())) continue;
      TypeMirror returned = ((ExecutableType) algebra.asMemberOf((DeclaredType) type, method)).getReturnType();
      symbols.add(Json.object("kind", "METHOD", "name", method.getSimpleName(), "returns", type(returned)));
      return symbols.size() - 1;
    }
    return -1;
  }

  private String descriptorOf(TypeMirror type) {
    TypeMirror erased = algebra.erasure(type);
    switch (erased.getKind()) {
      case ARRAY:
        return "[" + descriptorOf(((ArrayType) erased).getComponentType());
      case DECLARED:
      case ERROR:
        return "L" + elements.getBinaryName((TypeElement) ((DeclaredType) erased).asElement()).toString().replace('.', '/') + ";";
      case BOOLEAN:
        return "Z";
      case LONG:
        return "J";
      default:
        return erased.getKind().name().substring(0, 1);
    }
  }
}
