import { Span } from './span';
import { unzigzag } from './varint';

export class ByteReader {
  position = 0;
  private readonly source: Span;

  constructor(bytes: Uint8Array) {
    this.source = Span.of(bytes);
  }

  get atEnd(): boolean {
    return this.position >= this.source.length;
  }

  byte(): number {
    return this.source.bytes[this.position++]!;
  }

  uint32(littleEndian = false): number {
    this.position += 4;
    return this.source.view.getUint32(this.position - 4, littleEndian);
  }

  varint(): number {
    const first = this.source.bytes[this.position]!;
    if (first < 0x80) {
      this.position++;
      return (first >> 1) ^ -(first & 1);
    }
    let value = 0;
    for (let weight = 1; ; weight *= 128) {
      const byte = this.byte();
      value += (byte & 0x7f) * weight;
      if (!(byte & 0x80)) return unzigzag(value);
    }
  }

  take(length: number): Uint8Array {
    this.position += length;
    return this.source.bytes.subarray(this.position - length, this.position);
  }

  /** Points `span` at the next `length` bytes; -1 makes it null. */
  into(span: Span, length: number): void {
    span.point(this.source, this.position, length);
    if (length > 0) this.position += length;
  }
}
