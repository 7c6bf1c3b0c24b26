package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.List;
import org.junit.jupiter.api.Test;

class StockTest {
  private static final Multi<String> NAMES = Multi.createFrom().items("a", "b");

  private static <T> List<T> all(Multi<T> items) {
    return items.collect().asList().await().indefinitely();
  }

  @Test
  void leavesOutWhatIsSoldOut() {
    assertEquals(List.of(2), all(Stock.available(Multi.createFrom().items(0, 2))));
  }

  @Test
  void countsZeroOnFailure() {
    Uni<Integer> failure = Uni.createFrom().failure(new IllegalStateException());
    assertEquals(0, Stock.countOrZero(failure).await().indefinitely());
  }

  // No name comes twice, there are too few to fill the shelf, and nothing fails.
  @Test
  void passesNamesOn() {
    assertEquals(List.of("a", "b"), all(Stock.untilFailure(Stock.shelf(Stock.brands(NAMES)))));
  }
}
