import { NO_BYTES, textOf, viewOf } from './bytes';

/** Sets the top bit of the word's lowest zero byte, and of none below it. */
export const markZeroBytes = (word: number): number => (word - 0x01010101) & ~word & 0x80808080;

export const lowestMarked = (marks: number): number => (31 - Math.clz32(marks & -marks)) >> 3;

const NO_VIEW = viewOf(NO_BYTES);

/**
 * A span is a movable view of bytes that it does not own, so one span can serve a million records without allocating.
 */
export class Span {
  bytes = NO_BYTES;
  view = NO_VIEW;
  start = 0;
  /** -1 stands for null, which is not the same as empty. */
  length = -1;

  static of(bytes: Uint8Array | null): Span {
    return new Span().cover(bytes);
  }

  get isNull(): boolean {
    return this.length < 0;
  }

  get end(): number {
    return this.start + this.length;
  }

  cover(bytes: Uint8Array | null): this {
    this.bytes = bytes ?? NO_BYTES;
    this.view = viewOf(this.bytes);
    this.start = 0;
    this.length = bytes ? bytes.length : -1;
    return this;
  }

  /** Points at part of the buffer that `source` looks at. */
  point(source: Pick<Span, 'bytes' | 'view'>, start: number, length: number): void {
    if (this.view !== source.view) {
      this.bytes = source.bytes;
      this.view = source.view;
    }
    this.start = start;
    this.length = length;
  }

  toBytes(maxLength = Infinity): Uint8Array {
    return this.bytes.subarray(this.start, this.start + Math.min(Math.max(this.length, 0), maxLength));
  }

  toText(maxBytes?: number): string | null {
    return this.isNull ? null : textOf(this.toBytes(maxBytes));
  }

  /**
   * Finds the first `byte` at or after `from`, or returns -1. It reads eight bytes a step, which beats `indexOf` on
   * short lines.
   */
  findByte(byte: number, from: number): number {
    const { view, bytes, end } = this;
    const repeated = Math.imul(byte, 0x01010101);
    let position = from;
    for (; position + 8 <= end; position += 8) {
      const first = markZeroBytes(view.getInt32(position, true) ^ repeated);
      const second = markZeroBytes(view.getInt32(position + 4, true) ^ repeated);
      if ((first | second) !== 0)
        return first !== 0 ? position + lowestMarked(first) : position + 4 + lowestMarked(second);
    }
    for (; position < end; position++) if (bytes[position] === byte) return position;
    return -1;
  }

  /** Finds the position in the buffer of the first `needle`, or returns -1. `needle` must not be empty. */
  find(needle: Uint8Array, from = this.start): number {
    for (let at = this.findByte(needle[0]!, from); at >= 0; at = this.findByte(needle[0]!, at + 1)) {
      if (needle.length === 1 || this.holdsAt(at, needle)) return at;
    }
    return -1;
  }

  equals(other: Uint8Array): boolean {
    return this.length === other.length && this.holdsAt(this.start, other);
  }

  holdsAt(position: number, needle: Uint8Array): boolean {
    if (position + needle.length > this.end) return false;
    for (let index = 0; index < needle.length; index++)
      if (this.bytes[position + index] !== needle[index]) return false;
    return true;
  }
}
