import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatJson, JsonError, parseJson } from './serde-json';

const SEEDED = { seed: 1, numRuns: 3000 };

test('accepts what JSON.parse does, and means the same', () => {
  const piece = fc.constantFrom(...'[]{},:"\\ -.e01', 'true', 'null', '"a"', '"a":', '"__proto__":', 'u0041', '\n');
  const attempt = (read, Failure) => {
    try {
      return read();
    } catch (error) {
      if (error instanceof Failure) return 'refused';
      throw error;
    }
  };
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 5 }), (pieces) => {
      const text = pieces.join('');
      expect(attempt(() => JSON.parse(formatJson(parseJson(text))), JsonError)).toEqual(
        attempt(() => JSON.parse(text), SyntaxError),
      );
    }),
    SEEDED,
  );
});

test('keeps members in order and 64-bit integers exact', () => {
  const text = '{"b":18446744073709551615,"10":-9223372036854775808,"2":[]}';
  expect(formatJson(parseJson(text))).toBe(text);
});

test('refuses deep nesting before the stack does', () => {
  expect(() => parseJson('['.repeat(1e6))).toThrow('recursion limit exceeded at line 1 column 128');
});
