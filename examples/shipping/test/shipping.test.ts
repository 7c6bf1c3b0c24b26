import { expect, test } from 'vitest';
import { shippingCost } from '../src/shipping.ts';

const book = { price: 1200, grams: 600 };
const vase = { price: 3000, grams: 900, fragile: true };

test('charges for each started kilo', () => {
  expect(shippingCost([book])).toBe(550);
  expect(shippingCost([book, book])).toBe(700);
});

test('adds padding for a fragile item', () => {
  expect(shippingCost([vase])).toBe(800);
});

test('sends a large order free', () => {
  expect(shippingCost([{ price: 8000, grams: 2000 }])).toBe(0);
});

test('refuses an empty order', () => {
  expect(() => shippingCost([])).toThrow('at least one item');
});
