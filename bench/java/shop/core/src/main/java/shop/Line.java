package shop;

import lombok.Builder;
import lombok.Value;

@Value
@Builder
public class Line {
  String item;
  int cents;
  @Builder.Default int quantity = 1;

  public int total() {
    return cents * quantity;
  }
}
