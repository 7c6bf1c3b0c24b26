package shop;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;

public class Stock {
  public static Multi<Integer> available(Multi<Integer> counts) {
    return counts.select().where(count -> count > 0);
  }

  public static Multi<String> brands(Multi<String> names) {
    return names.select().distinct();
  }

  public static Multi<String> shelf(Multi<String> names) {
    return names.select().first(3);
  }

  public static Uni<Integer> countOrZero(Uni<Integer> count) {
    return count.onFailure().recoverWithItem(0);
  }

  public static Multi<String> untilFailure(Multi<String> names) {
    return names.onFailure().recoverWithCompletion();
  }
}
