// Works out what an order costs to send. Prices are in cents.

export interface Item {
  price: number;
  grams: number;
  fragile?: boolean;
}

const FREE_FROM = 5000;
const BASE_RATE = 400;
const PER_KILO = 150;
const PADDING = 250;

export function shippingCost(items: Item[]): number {
  if (items.length === 0) throw new RangeError('An order needs at least one item');
  const padding = items.some((item) => item.fragile) ? PADDING : 0;
  const subtotal = items.reduce((sum, item) => sum + item.price, 0);
  if (subtotal >= FREE_FROM) return padding;

  const grams = items.reduce((sum, item) => sum + item.grams, 0);
  return BASE_RATE + Math.ceil(grams / 1000) * PER_KILO + padding;
}
