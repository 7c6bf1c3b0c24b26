package shop;

public interface Stock {
  int available(String item);

  void take(String item, int quantity);
}
