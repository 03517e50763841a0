import { expect, test } from 'vitest';
import { roughBytes, roughly } from './blocks';

test('a slow rate keeps two digits', () => {
  const oneAnHour = 1 / 3600;
  expect(roughly(oneAnHour)).toBe('0.00028');
  expect(roughBytes(100 * oneAnHour)).toBe('0.028 B');
  expect([0, 2.55555, 99.4, 1234.5].map(roughly)).toEqual(['0', '2.6', '99', '1,235']);
});
