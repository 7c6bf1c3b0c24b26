package shop;

import java.util.List;
import lombok.RequiredArgsConstructor;

@RequiredArgsConstructor
public class Pricing {
  private final int freeShippingFrom;
  private final int shipping;

  public int total(List<Line> lines) {
    int goods = lines.stream().mapToInt(line -> line.total() - discount(line)).sum();
    return goods >= freeShippingFrom ? goods : goods + shipping;
  }

  int discount(Line line) {
    if (line.getQuantity() >= 10) return line.total() / 10;
    return 0;
  }
}
