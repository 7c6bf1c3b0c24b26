package shop;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequiredArgsConstructor
class ShopController {
  private final Checkout checkout;
  private final Stock stock;

  @GetMapping("/stock/{item}")
  String level(@PathVariable String item) {
    int count = stock.available(item);
    if (count == 0) return "sold out";
    return count < 400 ? "low" : "plenty";
  }

  @PostMapping("/orders/{item}")
  int order(@PathVariable String item, @RequestParam int quantity) {
    return checkout.buy(List.of(Line.builder().item(item).cents(item.length() * 50).quantity(quantity).build()));
  }

  @ExceptionHandler(IllegalArgumentException.class)
  ResponseEntity<String> refuse(IllegalArgumentException error) {
    return ResponseEntity.badRequest().body(error.getMessage());
  }
}
