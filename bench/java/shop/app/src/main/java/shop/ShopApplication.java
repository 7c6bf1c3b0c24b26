package shop;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
  @Bean
  Pricing pricing(@Value("${shop.free-shipping-euros}") int euros) {
    return new Pricing(euros * 100, 400 + 95);
  }

  @Bean
  Checkout checkout(Stock stock, Pricing pricing) {
    return new Checkout(stock, pricing);
  }
}
