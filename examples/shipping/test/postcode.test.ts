import { expect, test } from 'vitest';
import { parsePostcode } from '../src/postcode.ts';

test('accepts five digits, with space around them', () => {
  expect(parsePostcode(' 10115 ')).toBe('10115');
});

test('rejects anything else', () => {
  expect(parsePostcode('1011')).toBeUndefined();
  expect(parsePostcode('10115a')).toBeUndefined();
});
