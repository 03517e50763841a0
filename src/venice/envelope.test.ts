import { expect, test } from 'vitest';
import { bytesFromHex, hexOf, NO_BYTES } from '../wire/bytes';
import { ByteWriter } from '../wire/writer';
import { controlPayload, NO_LOGICAL_TIME, readEnvelope, writeEnvelope, writeKey, writePayload } from './envelope';

const POSITION = { guid: new Uint8Array(16), segment: 0, sequence: 1 };
const HELLO = bytesFromHex('0a68656c6c6f');

function encoded(payload, key) {
  const message = { key, payload, timestamp: 1_700_000_000_000, logicalTime: NO_LOGICAL_TIME };
  const writer = new ByteWriter();
  writeKey(writer, message, POSITION);
  const keyHex = hexOf(writer.take());
  writeEnvelope(writer, message, POSITION, 'app-1');
  return { keyHex, value: writer.take() };
}

test("a put has the bytes that Venice's own schema gives", () => {
  const { keyHex, value } = encoded(writePayload({ operation: 'put', bytes: HELLO, schemaId: 1 }), HELLO);
  expect(keyHex).toBe('000a68656c6c6f');
  expect(hexOf(value)).toBe(
    `170e00${'00'.repeat(16)}000280a0abfef96203000c0a68656c6c6f020100020a6170702d31010108220103000101`,
  );
});

test.each([
  [{ operation: 'put', bytes: HELLO, schemaId: 1 }, '00', 44 + 5 + 6],
  [{ operation: 'update', bytes: HELLO, schemaId: 2 }, '04', 44 + 5 + 6 - 1],
  [{ operation: 'delete', bytes: NO_BYTES, schemaId: -1 }, '00', 43 + 5],
])('%# has its size and key byte, and reads back', (write, keyByte, size) => {
  const { keyHex, value } = encoded(writePayload(write), HELLO);
  expect([keyHex.slice(0, 2), value.length]).toEqual([keyByte, size]);
  expect(readEnvelope(value).content).toEqual(write);
});

test("a control record's key is its position", () => {
  const { keyHex, value } = encoded(controlPayload('END_OF_PUSH', []));
  expect(keyHex).toBe(`02${'00'.repeat(16)}0000000000000001`);
  expect(readEnvelope(value).content).toBe('END_OF_PUSH');
});
