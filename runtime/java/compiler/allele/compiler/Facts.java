package allele.compiler;

import allele.runtime.Json;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import javax.lang.model.element.Name;

/** One file's syntax tree as a list of nodes, each after its parent. See src/languages/java/facts.ts. */
final class Facts {
  /** A node's fields are read through the getters of its interface, so a later JDK's new syntax needs no code. */
  private static final Map<Tree.Kind, Map<String, Method>> GETTERS = new ConcurrentHashMap<>();

  private final JavacTask task;
  private final Trees trees;
  private final Set<Tree> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<TreePath> paths = new ArrayList<>();
  private final List<List<Object>> nodes = new ArrayList<>();

  /** Call after parsing. */
  Facts(JavacTask task, CompilationUnitTree unit) {
    this.task = task;
    trees = Trees.instance(task);
    TreePath top = new TreePath(unit);
    for (Tree type : unit.getTypeDecls()) visit(new TreePath(top, type), -1, "typeDecls");
  }

  private void visit(TreePath path, int parent, String key) {
    Tree tree = path.getLeaf();
    Class<?> shape = tree.getKind().asInterface();
    if (shape == null || !seen.add(tree)) return;
    long start = trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), tree);
    long end = trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), tree);
    List<Object> node = new ArrayList<>(List.of(parent, key, shape.getSimpleName(), tree.getKind(), start, end, ""));
    // What the parser makes up has no place, but may hold what has.
    if (start >= 0 && end > start) {
      parent = nodes.size();
      nodes.add(node);
      paths.add(path);
    }
    if (tree instanceof LiteralTree) node.set(6, String.valueOf(((LiteralTree) tree).getValue()));
    for (Map.Entry<String, Method> getter : gettersOf(tree.getKind()).entrySet()) {
      Object value = read(getter.getValue(), tree);
      if (value instanceof Name) node.set(6, value);
      for (Object child : value instanceof Collection ? (Collection<?>) value : Collections.singleton(value)) {
        if (child instanceof Tree) visit(new TreePath(path, (Tree) child), parent, getter.getKey());
      }
    }
  }

  private static Object read(Method getter, Tree tree) {
    try {
      return getter.invoke(tree);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  private static Map<String, Method> gettersOf(Tree.Kind kind) {
    if (GETTERS.containsKey(kind)) return GETTERS.get(kind);
    Map<String, Method> getters = new TreeMap<>();
    for (Method method : kind.asInterface().getMethods()) {
      String name = method.getName();
      boolean isField = name.startsWith("get") && !name.equals("getKind") && method.getParameterCount() == 0;
      if (isField && !method.isAnnotationPresent(Deprecated.class)) {
        getters.put(Character.toLowerCase(name.charAt(3)) + name.substring(4), method);
      }
    }
    GETTERS.put(kind, getters);
    return getters;
  }

  /** Call after attribution. */
  Object withTypes() {
    Meanings meanings = new Meanings(task);
    for (int index = 0; index < nodes.size(); index++) {
      TreePath path = paths.get(index);
      Tree tree = path.getLeaf();
      if (!(tree instanceof ExpressionTree || tree instanceof VariableTree || tree instanceof MethodTree)) continue;
      nodes.get(index).add(meanings.type(trees.getTypeMirror(path)));
      boolean isLambda = tree instanceof LambdaExpressionTree;
      nodes.get(index).add(isLambda ? meanings.function(trees.getTypeMirror(path)) : meanings.symbol(trees.getElement(path)));
    }
    return Json.object("nodes", nodes, "types", meanings.types, "symbols", meanings.symbols);
  }
}
