import type { Span } from './span';

/** Holds the latest hash, high half first. It is shared, so that hashing a record allocates nothing. */
const result = new Uint32Array(2);

/** Returns 1 if an addition to `before` overflowed 32 bits to give `sum`. Unlike `? 1 : 0`, this compiles to no branch. */
const carry = (before: number, sum: number): number => +(sum >>> 0 < before >>> 0);

/**
 * Computes SipHash-2-4 with a zero key, over what 64-bit Rust feeds a hasher for a byte slice: its length as 8
 * little-endian bytes, then the bytes. Each 64-bit word is held as two halves.
 */
export function sipHashOfSlice({ bytes, view, start, length }: Span): Uint32Array {
  let h0 = 0x736f6d65;
  let l0 = 0x70736575;
  let h1 = 0x646f7261;
  let l1 = 0x6e646f6d;
  let h2 = 0x6c796765;
  let l2 = 0x6e657261;
  let h3 = 0x74656462;
  let l3 = 0x79746573;
  const wholeWords = length >> 3;

  // Word -1 is the length, word `wholeWords` the padded tail, and the one after it the finalisation.
  for (let word = -1; word <= wholeWords + 1; word++) {
    const at = start + 8 * word;
    let low = 0;
    let high = 0;
    let rounds = 2;
    if (word < 0) {
      low = length;
    } else if (word < wholeWords) {
      low = view.getInt32(at, true);
      high = view.getInt32(at + 4, true);
    } else if (word === wholeWords) {
      high = (length + 8) << 24;
      for (let index = 0; index < (length & 7); index++) {
        if (index < 4) low |= bytes[at + index]! << (8 * index);
        else high |= bytes[at + index]! << (8 * (index - 4));
      }
    } else {
      l2 ^= 0xff;
      rounds = 4;
    }

    h3 ^= high;
    l3 ^= low;
    for (; rounds > 0; rounds--) {
      let sum = (l0 + l1) | 0;
      h0 = (h0 + h1 + carry(l0, sum)) | 0;
      l0 = sum;
      let spare = h1;
      h1 = ((h1 << 13) | (l1 >>> 19)) ^ h0;
      l1 = ((l1 << 13) | (spare >>> 19)) ^ l0;
      spare = h0;
      h0 = l0;
      l0 = spare;

      sum = (l2 + l3) | 0;
      h2 = (h2 + h3 + carry(l2, sum)) | 0;
      l2 = sum;
      spare = h3;
      h3 = ((h3 << 16) | (l3 >>> 16)) ^ h2;
      l3 = ((l3 << 16) | (spare >>> 16)) ^ l2;

      sum = (l0 + l3) | 0;
      h0 = (h0 + h3 + carry(l0, sum)) | 0;
      l0 = sum;
      spare = h3;
      h3 = ((h3 << 21) | (l3 >>> 11)) ^ h0;
      l3 = ((l3 << 21) | (spare >>> 11)) ^ l0;

      sum = (l2 + l1) | 0;
      h2 = (h2 + h1 + carry(l2, sum)) | 0;
      l2 = sum;
      spare = h1;
      h1 = ((h1 << 17) | (l1 >>> 15)) ^ h2;
      l1 = ((l1 << 17) | (spare >>> 15)) ^ l2;
      spare = h2;
      h2 = l2;
      l2 = spare;
    }
    h0 ^= high;
    l0 ^= low;
  }

  result[0] = h0 ^ h1 ^ h2 ^ h3;
  result[1] = l0 ^ l1 ^ l2 ^ l3;
  return result;
}
