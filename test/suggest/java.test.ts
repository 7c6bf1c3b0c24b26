import { expect, test } from 'vitest';
import { createProject } from '../project.ts';
import { needProgram } from '../system.ts';
import { roundTrip } from './round-trip.ts';

test('a boundary, a sum and a condition each get a test that kills them, in Java with JUnit 4', async (context) => {
  needProgram(context, 'javac');
  const project = createProject(
    {
      'package.json': '{}',
      'src/shop/Cart.java': `package shop;

import java.util.ArrayList;
import java.util.List;

public class Cart {
  public enum Fee { LIGHT, HEAVY }

  private final List<Long> grams = new ArrayList<>();

  public static int discount(int total) {
    return total >= 100 ? 10 : 0;
  }

  public static double price(double each, int count) {
    return each * count;
  }

  public void add(long weight) {
    if (weight == 13) throw new IllegalArgumentException("unlucky");
    grams.add(weight);
  }

  public Fee fee() {
    long sum = 0;
    for (long each : grams) sum += each;
    return sum > 7413 ? Fee.HEAVY : Fee.LIGHT;
  }
}
`,
      'test/shop/CartTest.java': `package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class CartTest {
  @Test
  public void works() {
    assertEquals(0, Cart.discount(50));
    assertEquals(10, Cart.discount(150));
    assertEquals(7, Cart.price(7, 1), 0);
    Cart cart = new Cart();
    cart.add(20);
    assertEquals(Cart.Fee.LIGHT, cart.fee());
  }
}
`,
    },
    { packages: {} },
  );
  const { cards, left } = await roundTrip(project);
  expect(cards['total >= 100 -> total > 100']).toMatchObject({
    cause: 'same',
    headline: 'no test calls discount() with total equal to 100',
    values: [{ code: 'total', seen: ['50', '150'] }],
  });
  expect(cards['each * count -> each / count'].headline).toBe('no test calls price() with count other than 1');
  expect(cards['weight == 13 -> false'].headline).toBe('no test calls add() with weight equal to 13');
  expect(left).toEqual([]);
  expect(project.read('test/shop/CartTest.java')).toContain(`
  @Test
  public void testDiscountPinned() {
    // Pins today's behaviour: check that it is what you want.
    assertEquals(10, Cart.discount(100));
  }
`);
});
