import crc32cOracle from 'crc-32/crc32c.js';
import fc from 'fast-check';
import siphash from 'siphash';
import { expect, test } from 'vitest';
import { concatBytes, hexOf, utf8 } from './bytes';
import { FLEX_LZ4 } from './codecs/lz4-flex';
import { HIGH_LZ4 } from './codecs/lz4-high';
import { crc32c } from './crc32c';
import { hasZero } from './has-zero';
import { ByteReader } from './reader';
import { bodySize, contentSize, framedSize, RecordCursor, RecordFields, writeRecord } from './record';
import { sipHashOfSlice } from './siphash';
import { Span } from './span';
import { varintSize } from './varint';
import { ByteWriter } from './writer';

const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 300 });
const bytes = fc.uint8Array({ maxLength: 300, size: 'max' });

function varint(value) {
  const writer = new ByteWriter();
  writer.putVarint(value);
  return writer.written();
}

test('SipHash agrees with the siphash package, wherever the key lies in its buffer', () =>
  holds(bytes, fc.nat(9), (key, start) => {
    const length = new Uint8Array(BigUint64Array.of(BigInt(key.length)).buffer);
    const { h, l } = siphash.hash([0, 0, 0, 0], concatBytes([length, key]));
    const span = new Span();
    span.point(Span.of(concatBytes([new Uint8Array(start).fill(7), key, Uint8Array.of(7)])), start, key.length);
    expect([...sipHashOfSlice(span)]).toEqual([h >>> 0, l >>> 0]);
  }));

test('CRC-32C gives the standard check value, and agrees with the crc-32 package', () => {
  expect(crc32c(utf8('123456789'))).toBe(0xe3069283);
  holds(bytes, (data) => crc32c(data.subarray(1)) === crc32cOracle.buf(data.subarray(1)) >>> 0);
});

test('a span is copied bit for bit, even where its bytes would read as a NaN', () =>
  holds(fc.array(fc.constantFrom(0, 1, 0x7f, 0x80, 0xf0, 0xf7, 0xff), { maxLength: 300, size: 'max' }), (data) => {
    const span = new Span();
    span.point(Span.of(Uint8Array.of(9, ...data, 9)), 1, data.length);
    const writer = new ByteWriter(1);
    writer.writeByte(5);
    writer.writeSpan(span);
    expect([...writer.written()]).toEqual([5, ...data]);
  }));

test('a span finds a byte where indexOf does', () =>
  holds(fc.array(fc.constantFrom(0, 1, 9, 11, 0x8a, 0xff, 10), { size: 'medium' }), fc.nat(20), (data, from) => {
    for (const byte of [0, 10, 0x8a, 0xff])
      expect(Span.of(Uint8Array.from(data)).findByte(byte, from)).toBe(data.indexOf(byte, from));
  }));

test("varints are those of Avro's specification", () => {
  expect([0, -1, 1, -2, 2, -64, 64].map((value) => hexOf(varint(value)))).toEqual('00 01 02 03 04 7f 8001'.split(' '));
});

test('varints round-trip, in as many bytes as foretold', () =>
  holds(fc.nat(51), fc.integer({ min: -2, max: 2 }), fc.constantFrom(1, -1), (power, near, sign) => {
    const value = sign * 2 ** power + near;
    expect([new ByteReader(varint(value)).varint(), varint(value).length]).toEqual([value, varintSize(value)]);
  }));

test.each([FLEX_LZ4, HIGH_LZ4])('LZ4 round-trips, over one block or several: %#', (codec) => {
  const repetitive = fc.array(fc.tuple(fc.uint8Array({ maxLength: 20 }), fc.nat(400)));
  holds(repetitive, (runs) => {
    const plain = concatBytes(runs.flatMap(([piece, times]) => Array(times).fill(piece)));
    return Buffer.from(codec.decompress(codec.compress(plain))).equals(plain);
  });
  const large = Uint8Array.from({ length: 4_500_000 }, (_, index) => (index * index) % 251);
  expect(Buffer.from(codec.decompress(codec.compress(large))).equals(large)).toBe(true);
});

test('a record round-trips in both systems, and a null key is not an empty one', () =>
  holds(fc.option(bytes), bytes, fc.nat(), fc.constantFrom('tag', 'length'), (key, value, delta, mark) => {
    const record = new RecordFields();
    record.key.cover(key);
    record.value.cover(value);
    const writer = new ByteWriter();
    const body = bodySize(contentSize(record, mark), delta, 3);
    writeRecord(writer, record, mark, body, delta, 3);
    const read = new RecordCursor(writer.written(), mark);
    read.next();
    expect([read.key.isNull ? null : read.key.toBytes(), read.value.toBytes()]).toEqual([key, value]);
    expect([read.timestampDelta, read.offsetDelta, writer.length]).toEqual([delta, 3, framedSize(body)]);
  }));

const part = fc.tuple(bytes, fc.nat(300), fc.nat(300)).map(([whole, from, length]) => {
  const span = Span.of(whole);
  span.start = Math.min(from, whole.length);
  span.length = Math.min(length, whole.length - span.start);
  return span;
});

test('spans are copied exactly, wherever they lie, and a later write leaves what was taken alone', () =>
  holds(fc.array(fc.array(part, { maxLength: 4 }), { maxLength: 4 }), (groups) => {
    const writer = new ByteWriter(1);
    const taken = groups.map((spans) => {
      for (const span of spans) writer.writeSpan(span);
      return writer.take();
    });
    expect(taken.map((each) => hexOf(each))).toEqual(
      groups.map((spans) => spans.map((span) => hexOf(span.toBytes())).join('')),
    );
  }));

test('a zero is found only among the first bytes of a span', () =>
  holds(part, fc.integer({ min: 8, max: 300 }), (span, most) => {
    expect(hasZero(span, most)).toBe(span.toBytes(most).includes(0));
  }));
