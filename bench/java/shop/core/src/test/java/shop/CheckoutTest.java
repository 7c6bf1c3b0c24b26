package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

@ExtendWith(MockitoExtension.class)
class CheckoutTest {
  @Mock Stock stock;
  final Pricing pricing = new Pricing(1000, 50);

  static List<Line> pens(int quantity) {
    return List.of(Line.builder().item("pen").cents(100).quantity(quantity).build());
  }

  @ParameterizedTest
  @CsvSource({"2, 250", "10, 950", "20, 1800"})
  void charges(int quantity, int cents) {
    when(stock.available("pen")).thenReturn(20);
    assertThat(new Checkout(stock, pricing).buy(pens(quantity))).isEqualTo(cents);
    verify(stock).take("pen", quantity);
  }

  @Test
  void refusesWhatIsNotThere() {
    when(stock.available("pen")).thenReturn(1);
    assertThatThrownBy(() -> new Checkout(stock, pricing).buy(pens(2))).hasMessageContaining("pen");
  }
}
