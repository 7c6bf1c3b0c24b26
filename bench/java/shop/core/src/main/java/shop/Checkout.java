package shop;

import java.util.List;
import lombok.Getter;
import lombok.RequiredArgsConstructor;

@RequiredArgsConstructor
public class Checkout {
  private final Stock stock;
  private final Pricing pricing;
  @Getter private int orders;

  public int buy(List<Line> lines) {
    for (Line line : lines) {
      if (line.getQuantity() <= 0 || line.getQuantity() > stock.available(line.getItem())) {
        throw new IllegalArgumentException("cannot sell " + line.getItem());
      }
    }
    lines.forEach(line -> stock.take(line.getItem(), line.getQuantity()));
    orders++;
    return pricing.total(lines);
  }
}
