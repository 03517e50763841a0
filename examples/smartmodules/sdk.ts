// Fluvio's SmartModule interface, for AssemblyScript. Modules built on it also run on a real SPU.
import { copy_records } from './env';

export enum Kind {
  Filter,
  Map,
  ArrayMap,
  Aggregate,
  FilterMap,
}

export class Bytes {
  constructor(
    public start: usize,
    public length: i32,
  ) {}

  static of(text: string): Bytes {
    const encoded = String.UTF8.encode(text);
    return new Bytes(changetype<usize>(encoded), encoded.byteLength);
  }

  at(index: i32): u8 {
    return load<u8>(this.start + index);
  }

  holdsAt(index: i32, other: Bytes): bool {
    return index + other.length <= this.length && memory.compare(this.start + index, other.start, other.length) === 0;
  }

  /** Up to 18 digits, so that it fits an i64. */
  get isInteger(): bool {
    const first = this.length > 0 && this.at(0) === 0x2d ? 1 : 0;
    for (let index = first; index < this.length; index++) if (<u8>(this.at(index) - 0x30) > 9) return false;
    return this.length > first && this.length - first <= 18;
  }

  toInteger(): i64 {
    return i64.parse(String.UTF8.decodeUnsafe(this.start, this.length));
  }
}

let cursor: usize = 0;

function readInteger(size: i32): i64 {
  let value: i64 = 0;
  for (let index = 0; index < size; index++) value = (value << 8) | load<u8>(cursor++);
  return value;
}

function readVarint(): i64 {
  let value: u64 = 0;
  let shift: u64 = 0;
  do {
    value |= (<u64>(load<u8>(cursor) & 0x7f)) << shift;
    shift += 7;
  } while (load<u8>(cursor++) & 0x80);
  return <i64>(value >>> 1) ^ -(<i64>(value & 1));
}

function readInto(bytes: Bytes, length: i64): Bytes {
  bytes.start = cursor;
  bytes.length = <i32>length;
  cursor += <usize>length;
  return bytes;
}

const readSized = (lengthSize: i32): Bytes => readInto(new Bytes(0, 0), readInteger(lengthSize));

/** One buffer serves every call, since the host copies it out before the next. */
const output = new Bytes(heap.alloc(0), 0);
let capacity = 0;

function reserve(extra: i32): usize {
  if (output.length + extra > capacity) {
    capacity = 2 * (output.length + extra);
    output.start = heap.realloc(output.start, capacity);
  }
  output.length += extra;
  return output.start + output.length - extra;
}

function writeInteger(value: i64, size: i32): void {
  const at = reserve(size);
  for (let index = 0; index < size; index++) store<u8>(at + index, value >> (8 * (size - 1 - index)));
}

const zigzag = (value: i64): u64 => <u64>((value << 1) ^ (value >> 63));
const varintSize = (value: i64): i32 => (70 - <i32>clz(zigzag(value) | 1)) / 7;

function writeVarint(value: i64): void {
  let rest = zigzag(value);
  for (; rest > 0x7f; rest >>= 7) store<u8>(reserve(1), rest | 0x80);
  store<u8>(reserve(1), rest);
}

function writeBytes(bytes: Bytes): void {
  memory.copy(reserve(bytes.length), bytes.start, bytes.length);
}

export function alloc(length: i32): usize {
  return heap.alloc(length);
}

/** One of the parameters that `init` was given at `pointer`. */
export function parameter(pointer: usize, name: string, fallback: string): Bytes {
  const wanted = Bytes.of(name);
  cursor = pointer;
  for (let left = readInteger(2); left > 0; left--) {
    const key = readSized(2);
    const value = readSized(2);
    if (key.length === wanted.length && key.holdsAt(0, wanted)) return value;
  }
  return Bytes.of(fallback);
}

/** One call: walks the records that came in, and gathers those that go out. */
export class Batch {
  value: Bytes = new Bytes(0, 0);
  accumulator: Bytes = new Bytes(0, 0);
  private key: Bytes = new Bytes(0, 0);
  private hasKey: bool = false;
  private timestampDelta: i64 = 0;
  private offsetDelta: i64 = 0;
  private baseOffset: i64 = 0;
  private left: i64 = 0;
  private emitted: i32 = 0;

  constructor(
    pointer: usize,
    private kind: Kind,
  ) {
    cursor = pointer;
    this.baseOffset = readInteger(8);
    const records = readSized(4);
    readInteger(8);
    if (kind === Kind.Aggregate) this.accumulator = readSized(4);
    cursor = records.start;
    this.left = readInteger(4);
    output.length = 0;
    writeInteger(0, 4);
  }

  next(): bool {
    if (this.left-- <= 0) return false;
    readVarint();
    cursor++;
    this.timestampDelta = readVarint();
    this.offsetDelta = readVarint();
    this.hasKey = readInteger(1) === 1;
    readInto(this.key, this.hasKey ? readVarint() : 0);
    readInto(this.value, readVarint());
    readVarint();
    return true;
  }

  /** Passes on a record with the present one's key. */
  emit(value: Bytes): void {
    const timestampDelta = this.kind === Kind.ArrayMap ? 0 : this.timestampDelta;
    const offsetDelta = this.kind === Kind.ArrayMap ? 0 : this.offsetDelta;
    const keySize = this.hasKey ? varintSize(this.key.length) + this.key.length : 0;
    const deltasSize = varintSize(timestampDelta) + varintSize(offsetDelta);
    writeVarint(3 + deltasSize + keySize + varintSize(value.length) + value.length);
    writeInteger(0, 1);
    writeVarint(timestampDelta);
    writeVarint(offsetDelta);
    this.writeKeyAnd(value);
    writeVarint(0);
    this.emitted++;
  }

  finish(): i32 {
    writeInteger(0, 1);
    return this.handOver();
  }

  /** Ends the call at the present record. */
  fail(hint: string): i32 {
    const text = Bytes.of(hint);
    writeInteger(1, 1);
    writeInteger(text.length, 2);
    writeBytes(text);
    writeInteger(this.baseOffset + this.offsetDelta, 8);
    writeInteger(this.kind, 1);
    this.writeKeyAnd(this.value);
    return this.handOver();
  }

  private writeKeyAnd(value: Bytes): void {
    writeInteger(this.hasKey ? 1 : 0, 1);
    if (this.hasKey) writeVarint(this.key.length);
    writeBytes(this.key);
    writeVarint(value.length);
    writeBytes(value);
  }

  private handOver(): i32 {
    if (this.kind === Kind.Aggregate) {
      writeInteger(this.accumulator.length, 4);
      writeBytes(this.accumulator);
    }
    store<i32>(output.start, bswap(this.emitted));
    copy_records(output.start, output.length);
    return this.emitted;
  }
}
