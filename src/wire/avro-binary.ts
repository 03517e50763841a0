import { UserError } from '../sim/user-error';
import { type AvroType, type Branch, type Datum, longOf, MAX_DEPTH, MAX_IMPLIED_VALUES } from './avro-types';
import { textOf, utf8, viewOf } from './bytes';
import { unzigzag } from './varint';
import { ByteWriter } from './writer';

const MAX_LONG_BYTES = 10;
/** A varint of up to this many bytes can be decoded exactly in a JavaScript number. */
const EXACT_VARINT_BYTES = 7;
/** V8 keeps a longer string that was built by appending as a tree, which is slow to hash and to compare. */
const SHORT_TEXT_BYTES = 12;

export function writeLong(writer: ByteWriter, value: number | bigint): void {
  writer.reserve(MAX_LONG_BYTES);
  if (typeof value === 'number' && Math.abs(value) < 2 ** 51) {
    writer.putVarint(value);
    return;
  }
  let rest = (BigInt(value) << 1n) ^ (BigInt(value) >> 63n);
  for (; rest > 0x7fn; rest >>= 7n) writer.putByte(Number(rest & 0x7fn) | 0x80);
  writer.putByte(Number(rest));
}

export function writeSized(writer: ByteWriter, bytes: Uint8Array): void {
  writeLong(writer, bytes.length);
  writer.writeBytes(bytes);
}

function writeString(writer: ByteWriter, text: string): void {
  // ASCII text is not encoded just to find its length, because encoding allocates.
  writeLong(writer, /[\u0080-\uffff]/.test(text) ? utf8(text).length : text.length);
  writer.writeText(text);
}

export function writeDatum(writer: ByteWriter, type: AvroType, datum: Datum): void {
  switch (type.kind) {
    case 'boolean':
      writer.writeByte(Number(datum));
      break;
    case 'int':
    case 'long':
      writeLong(writer, datum as number | bigint);
      break;
    case 'float':
      writer.reserve(4);
      writer.view.setFloat32(writer.length, datum as number, true);
      writer.length += 4;
      break;
    case 'double':
      writer.reserve(8);
      writer.view.setFloat64(writer.length, datum as number, true);
      writer.length += 8;
      break;
    case 'string':
      writeString(writer, datum as string);
      break;
    case 'bytes':
      writeSized(writer, datum as Uint8Array);
      break;
    case 'fixed':
      writer.writeBytes(datum as Uint8Array);
      break;
    case 'enum':
      writeLong(writer, type.symbols.indexOf(datum as string));
      break;
    case 'array': {
      const items = datum as Datum[];
      if (items.length > 0) writeLong(writer, items.length);
      for (const item of items) writeDatum(writer, type.items, item);
      writer.writeByte(0);
      break;
    }
    case 'map': {
      const entries = datum as Map<string, Datum>;
      if (entries.size > 0) writeLong(writer, entries.size);
      for (const [key, item] of entries) {
        writeString(writer, key);
        writeDatum(writer, type.values, item);
      }
      writer.writeByte(0);
      break;
    }
    case 'record':
      for (let at = 0; at < type.fields.length; at++)
        writeDatum(writer, type.fields[at]!.type, (datum as Datum[])[at]!);
      break;
    case 'union': {
      const { index, value } = datum as Branch;
      writeLong(writer, index);
      writeDatum(writer, type.branches[index]!, value);
    }
  }
}

const scratch = new ByteWriter();

export function encodeDatum(type: AvroType, datum: Datum): Uint8Array {
  writeDatum(scratch, type, datum);
  return scratch.take();
}

const misfit = (problem: string): UserError => new UserError(`the bytes do not fit the Avro schema: ${problem}`);

/** Checks every length and index, because a consumer may hold the wrong schema for its bytes. */
export class DatumReader {
  position = 0;
  private values = 0;

  constructor(private readonly bytes: Uint8Array) {}

  read(type: AvroType, depth: number): Datum {
    if (depth > MAX_DEPTH) throw misfit(`they nest more than ${MAX_DEPTH} levels deep`);
    if (++this.values > MAX_IMPLIED_VALUES + 4 * this.bytes.length) throw misfit('they stand for too many values');
    switch (type.kind) {
      case 'null':
        return null;
      case 'boolean':
        return this.byte() !== 0;
      case 'int':
      case 'long':
        return this.long();
      case 'float':
        return viewOf(this.take(4)).getFloat32(0, true);
      case 'double':
        return viewOf(this.take(8)).getFloat64(0, true);
      case 'string':
        return this.text();
      case 'bytes':
        return this.sized();
      case 'fixed':
        return this.take(type.size);
      case 'enum':
        return type.symbols[this.choice(type.symbols.length)]!;
      case 'array':
        return this.blocks(() => this.read(type.items, depth + 1));
      case 'map':
        return new Map(this.blocks(() => [this.text(), this.read(type.values, depth + 1)] as const));
      case 'record':
        return type.fields.map((field) => this.read(field.type, depth + 1));
      case 'union': {
        const index = this.choice(type.branches.length);
        return { index, value: this.read(type.branches[index]!, depth) };
      }
    }
  }

  /**
   * Takes an array's items and leaves them encoded. The array must be one block, as `writeDatum` writes it. The items
   * are not checked, so this is not for bytes that come from a user.
   */
  takeBlock(type: AvroType): { count: number; items: Uint8Array } {
    const count = Number(this.long());
    const start = this.position;
    if (type.kind === 'long') this.skipLongs(count);
    else for (let left = count; left > 0; left--) this.skip(type);
    const items = this.bytes.subarray(start, this.position);
    if (count > 0) this.byte();
    return { count, items };
  }

  /** Each varint ends at its only byte that lacks the top bit. */
  private skipLongs(count: number): void {
    const { bytes } = this;
    let { position } = this;
    for (let left = count; left > 0; position++) left -= 1 - (bytes[position]! >> 7);
    this.position = position;
  }

  private skip(type: AvroType): void {
    const first = this.bytes[this.position]!;
    // The length of a short string is one byte, which holds twice the number.
    if (type.kind === 'string' && first < 0x80) this.position += 1 + (first >> 1);
    else this.read(type, 0);
  }

  private byte(): number {
    if (this.position >= this.bytes.length) throw misfit('they end too soon');
    return this.bytes[this.position++]!;
  }

  private long(): number | bigint {
    let low = 0;
    for (let count = 0, weight = 1; count < EXACT_VARINT_BYTES; count++, weight *= 128) {
      const byte = this.byte();
      low += (byte & 0x7f) * weight;
      if (byte < 0x80) return unzigzag(low);
    }
    let whole = BigInt(low);
    for (let count = EXACT_VARINT_BYTES; count < MAX_LONG_BYTES; count++) {
      const byte = this.byte();
      whole |= BigInt(byte & 0x7f) << BigInt(7 * count);
      if (byte < 0x80) return longOf(BigInt.asIntN(64, (whole >> 1n) ^ -(whole & 1n)));
    }
    throw misfit('a number is too long');
  }

  private take(length: number): Uint8Array {
    if (length < 0 || length > this.bytes.length - this.position) throw misfit('they end too soon');
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  private sized(): Uint8Array {
    return this.take(Number(this.long()));
  }

  /** Most text is short and ASCII, where a loop is several times quicker than the decoder. */
  private text(): string {
    const length = Number(this.long());
    const { bytes, position } = this;
    let text = '';
    if (length >= 0 && length <= SHORT_TEXT_BYTES)
      for (let at = position; at < position + length && bytes[at]! < 0x80; at++)
        text += String.fromCharCode(bytes[at]!);
    if (text.length !== length) return textOf(this.take(length));
    this.position += length;
    return text;
  }

  private choice(count: number): number {
    const index = Number(this.long());
    if (index < 0 || index >= count) throw misfit(`there is no branch or symbol ${index}`);
    return index;
  }

  private blocks<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let count = Number(this.long()); count !== 0; count = Number(this.long())) {
      // A negative count is followed by the block's size in bytes.
      if (count < 0) this.long();
      for (let left = Math.abs(count); left > 0; left--) items.push(readItem());
    }
    return items;
  }
}

export function decodeDatum(type: AvroType, bytes: Uint8Array): Datum {
  const reader = new DatumReader(bytes);
  const datum = reader.read(type, 0);
  if (reader.position < bytes.length) throw misfit('some are left over');
  return datum;
}
