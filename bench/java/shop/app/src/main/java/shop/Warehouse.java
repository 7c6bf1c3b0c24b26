package shop;

import jakarta.annotation.PostConstruct;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.extern.slf4j.Slf4j;
import org.springframework.stereotype.Component;

@Slf4j
@Component
public class Warehouse implements Stock {
  private final Map<String, Integer> shelves = new ConcurrentHashMap<>();

  @PostConstruct
  void fill() {
    for (String item : List.of("pen", "ink", "paper")) deliver(item, item.length() * 100);
    log.info("{} shelves are full", shelves.size());
  }

  public void deliver(String item, int quantity) {
    shelves.merge(item, quantity, (before, more) -> before + more);
  }

  @Override
  public int available(String item) {
    return shelves.getOrDefault(item, 0);
  }

  @Override
  public void take(String item, int quantity) {
    deliver(item, -quantity);
  }
}
