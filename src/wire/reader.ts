import { Span } from './span';
import { unzigzag } from './varint';

export class ByteReader {
  position = 0;
  readonly end: number;
  private readonly source: Span;

  constructor(bytes: Uint8Array) {
    this.source = Span.of(bytes);
    this.end = bytes.length;
  }

  get atEnd(): boolean {
    return this.position >= this.end;
  }

  byte(): number {
    return this.source.bytes[this.position++]!;
  }

  uint32(littleEndian = false): number {
    this.position += 4;
    return this.source.view.getUint32(this.position - 4, littleEndian);
  }

  varint(): number {
    const { bytes } = this.source;
    const { position } = this;
    const first = bytes[position]!;
    if (first >= 0x80 && bytes[position + 1]! >= 0x80) return this.longVarint();
    const coded = first < 0x80 ? first : (first & 0x7f) | (bytes[position + 1]! << 7);
    this.position = position + (first < 0x80 ? 1 : 2);
    return (coded >> 1) ^ (0 - (coded & 1));
  }

  private longVarint(): number {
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
