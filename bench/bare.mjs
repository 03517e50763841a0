// The least that JavaScript can do for a job, with no clock, brokers, settings or errors. These loops show how far any
// engine in this language could get, so they share no code with ours. The caller gives the checksum and the hash.

const BATCH_BYTES = 16_384;
const HEADER_BYTES = 61;
/** The usual lines need at most this many bytes around a key and a value. */
const FRAMING_BYTES = 10;
const SLAB_BYTES = 2 ** 22;
const TIMESTAMP = BigInt(Date.UTC(2026, 0, 1));

const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function find(view, byte, from) {
  const repeated = Math.imul(byte, 0x01010101);
  for (let at = from; ; at += 4) {
    const word = view.getInt32(at, true) ^ repeated;
    const marks = (word - 0x01010101) & ~word & 0x80808080;
    if (marks !== 0) return at + ((31 - Math.clz32(marks & -marks)) >> 3);
  }
}

/** Copies 16 bytes a step, so both buffers need room past the end. ASCII text is never a NaN. */
function copy(from, start, to, target, length) {
  for (let at = 0; at < length; at += 16) {
    to.setFloat64(target + at, from.getFloat64(start + at, true), true);
    to.setFloat64(target + at + 8, from.getFloat64(start + at + 8, true), true);
  }
  return target + length;
}

export function murmur2(view, start, length) {
  const MIX = 0x5bd1e995;
  let hash = 0x9747b28c ^ length;
  let at = start;
  for (; at + 4 <= start + length; at += 4) {
    const word = Math.imul(view.getInt32(at, true), MIX);
    hash = Math.imul(hash, MIX) ^ Math.imul(word ^ (word >>> 24), MIX);
  }
  if (length & 3) hash = Math.imul(hash ^ (view.getInt32(at, true) & ((1 << (8 * (length & 3))) - 1)), MIX);
  hash = Math.imul(hash ^ (hash >>> 13), MIX);
  return hash ^ (hash >>> 15);
}

const varintSize = (value) => 1 + ((63 - value) >>> 31);

function putVarint(view, at, value) {
  const isLong = (63 - value) >>> 31;
  view.setUint16(at, ((2 * value) & 0x7f) | (isLong << 7) | ((value >> 6) << 8), true);
  return at + 1 + isLong;
}

function seal({ view, start, end, count }, crc32c) {
  view.setInt32(start + 8, end - start - 12);
  view.setInt8(start + 16, 2);
  view.setInt32(start + 23, count - 1);
  view.setBigInt64(start + 27, TIMESTAMP);
  view.setBigInt64(start + 35, TIMESTAMP);
  view.setBigInt64(start + 43, -1n);
  view.setInt32(start + 57, count);
  const batch = new Uint8Array(view.buffer, start, end - start);
  view.setUint32(start + 17, crc32c(batch.subarray(21)));
  return batch;
}

/** Copies the lines into a buffer that `copy` cannot read past the end of. */
export function withRoomAfter({ bytes }) {
  const roomy = new Uint8Array(bytes.length + 16);
  roomy.set(bytes);
  return { bytes: roomy.subarray(0, bytes.length) };
}

/** With `murmur2`, it writes the same batches as the peers do. The lines must have been through `withRoomAfter`. */
export function bareEncodes({ bytes }, crc32c, hash, partitionCount = 12) {
  const lines = new DataView(bytes.buffer, bytes.byteOffset);
  const kept = [];
  let slab = new DataView(new ArrayBuffer(0));
  let used = 0;
  function newBatch() {
    if (used + BATCH_BYTES + 16 > slab.byteLength) [slab, used] = [new DataView(new ArrayBuffer(SLAB_BYTES)), 0];
    used += BATCH_BYTES + 16;
    const start = used - BATCH_BYTES - 16;
    return { view: slab, start, end: start + HEADER_BYTES, count: 0, counted: HEADER_BYTES };
  }
  const open = Array.from({ length: partitionCount }, newBatch);
  function append(start) {
    const keyLength = find(lines, 58, start) - start;
    const valueAt = start + keyLength + 1;
    const valueLength = find(lines, 10, valueAt) - valueAt;
    const partition = (hash(lines, start, keyLength) & 0x7fffffff) % partitionCount;
    const counted = keyLength + valueLength + FRAMING_BYTES;
    if (open[partition].counted + counted > BATCH_BYTES) {
      kept.push(seal(open[partition], crc32c));
      open[partition] = newBatch();
    }
    const batch = open[partition];
    const { view, count } = batch;
    const sizes = varintSize(count) + varintSize(keyLength) + varintSize(valueLength);
    let at = putVarint(view, batch.end, 3 + sizes + keyLength + valueLength);
    view.setUint16(at, 0);
    at = copy(lines, start, view, putVarint(view, putVarint(view, at + 2, count), keyLength), keyLength);
    at = copy(lines, valueAt, view, putVarint(view, at, valueLength), valueLength);
    view.setUint8(at, 0);
    batch.end = at + 1;
    batch.count++;
    batch.counted += counted;
    return valueAt + valueLength + 1;
  }
  for (let start = 0; start < bytes.length; ) start = append(start);
  return [...kept, ...open.map((batch) => seal(batch, crc32c))];
}

/** Tells in one pass that the lines have no zero byte and are ASCII. It leaves out the last few bytes. */
function isPlainText(text, length) {
  let marks = 0;
  for (let at = 0; at + 16 <= length; at += 16) {
    const a = text.getInt32(at, true);
    const b = text.getInt32(at + 4, true);
    const c = text.getInt32(at + 8, true);
    const d = text.getInt32(at + 12, true);
    marks |= a | b | c | d | (a - 0x01010101) | (b - 0x01010101) | (c - 0x01010101) | (d - 0x01010101);
  }
  return (marks & 0x80808080) === 0;
}

/**
 * Prints each record's value as a line into one buffer, which it uses again and again. Returns the bytes printed.
 * Fluvio's consumer prints binary values and bad UTF-8 differently, so `checksText` looks for them.
 */
export function bareDecodes(batches, checksText) {
  const text = new DataView(new ArrayBuffer(2 * BATCH_BYTES));
  let printed = 0;
  for (const batch of batches) {
    const length = printBatch(batch, text);
    if (checksText && !isPlainText(text, length)) throw new Error('The values must be ASCII text.');
    printed += length;
  }
  return printed;
}

function printBatch(batch, text) {
  const view = viewOf(batch);
  let at = HEADER_BYTES;
  let length = 0;
  function varint() {
    const first = batch[at++];
    return (first < 0x80 ? first : (first & 0x7f) | (batch[at++] << 7)) >> 1;
  }
  while (at < batch.length) {
    const end = varint() + at;
    at += 2;
    varint();
    at = varint() + at;
    const valueLength = varint();
    if (end + 16 <= batch.length) copy(view, at, text, length, valueLength);
    else new Uint8Array(text.buffer).set(batch.subarray(at, at + valueLength), length);
    text.setUint8(length + valueLength, 10);
    length += valueLength + 1;
    at = end;
  }
  return length;
}
