// Encodes a record inside a batch. Kafka and Fluvio differ only in how they mark a null key.
import { NEWLINE, NO_BYTES } from './bytes';
import { ByteReader } from './reader';
import { Span } from './span';
import { varintSize } from './varint';
import type { ByteWriter } from './writer';

export type Header = readonly [name: Uint8Array, value: Uint8Array | null];

export const NO_HEADERS: readonly Header[] = [];

/** One instance is reused for record after record, so copy what must outlive the next one. */
export class RecordFields {
  readonly key = new Span();
  readonly value = new Span();
  headers = NO_HEADERS;
}

/** Kafka gives a null key the length -1 (`length`). Fluvio puts a 0 or 1 byte before the key (`tag`). */
export type NullKeyMark = 'length' | 'tag';

const fieldSize = (length: number): number => varintSize(length) + Math.max(length, 0);

/** Gives the size of a record's key, value and headers, which does not depend on its batch. */
export function contentSize({ key, value, headers }: RecordFields, mark: NullKeyMark): number {
  let size = fieldSize(key.length) + fieldSize(value.length) + varintSize(headers.length);
  if (mark === 'tag' && !key.isNull) size++;
  for (let index = 0; index < headers.length; index++) {
    const [name, content] = headers[index]!;
    size += fieldSize(name.length) + fieldSize(content?.length ?? -1);
  }
  return size;
}

/** Gives the size that a record's length prefix states: the attributes byte, both deltas and the content. */
export const bodySize = (content: number, timestampDelta: number, offsetDelta: number): number =>
  1 + varintSize(timestampDelta) + varintSize(offsetDelta) + content;

export const framedSize = fieldSize;

const MAX_LENGTH_PREFIX_BYTES = 5;

function putField(writer: ByteWriter, field: Span): void {
  writer.putVarint(field.length);
  writer.putSpan(field);
}

export function writeRecord(
  writer: ByteWriter,
  { key, value, headers }: RecordFields,
  mark: NullKeyMark,
  body: number,
  timestampDelta: number,
  offsetDelta: number,
): void {
  writer.reserve(MAX_LENGTH_PREFIX_BYTES + body);
  writer.putVarint(body);
  writer.putByte(0);
  writer.putVarint(timestampDelta);
  writer.putVarint(offsetDelta);
  if (mark === 'tag') writer.putByte(key.isNull ? 0 : 1);
  if (mark === 'length' || !key.isNull) putField(writer, key);
  putField(writer, value);
  writer.putVarint(headers.length);
  for (let index = 0; index < headers.length; index++) {
    for (const part of headers[index]!) putField(writer, Span.of(part));
  }
}

/** Walks the uncompressed records of one batch. */
export class RecordCursor extends RecordFields {
  /** One instance is kept alive, because V8 drops the compiled reading loops when the last one is collected. */
  protected static readonly keptAlive = new RecordCursor(NO_BYTES, 'length');
  /**
   * This is the record's position among those now in the batch, which compaction can make differ from its offset delta.
   */
  index = -1;
  timestampDelta = 0;
  /** It is -1 before the first record, so that the next record's delta is always at least this plus one. */
  offsetDelta = -1;
  private readonly reader: ByteReader;

  constructor(
    records: Uint8Array,
    private readonly mark: NullKeyMark,
  ) {
    super();
    this.reader = new ByteReader(records);
  }

  skip(count: number): void {
    for (let left = count; left > 0; left--) {
      const body = this.reader.varint();
      this.reader.position += body;
      this.index++;
    }
  }

  next(): boolean {
    const { reader } = this;
    if (reader.atEnd) return false;
    this.index++;
    reader.varint();
    reader.byte();
    this.timestampDelta = reader.varint();
    this.offsetDelta = reader.varint();
    reader.into(this.key, this.mark === 'tag' && reader.byte() === 0 ? -1 : reader.varint());
    reader.into(this.value, reader.varint());
    const headerCount = reader.varint();
    this.headers = headerCount === 0 ? NO_HEADERS : this.readHeaders(headerCount);
    return true;
  }

  /**
   * Writes the next values as lines, which takes half as long as reading each record whole. It stops after `most`, or
   * before a value that is null or that `isSpecial` picks, and returns how many it wrote. It updates `index` and
   * `offsetDelta`. The other fields are not valid again until the next call of `next`.
   */
  writeValueLines(text: ByteWriter, most: number, isSpecial?: (value: Span) => boolean): number {
    const { reader, value } = this;
    const isTagged = this.mark === 'tag';
    let count = 0;
    let { position } = reader;
    reader.into(value, 0);
    // A record's framing is longer than a line feed, so its line fits in the room that the record takes.
    text.reserve(reader.end - position);
    for (; count < most && !reader.atEnd; count++) {
      const end = reader.varint() + reader.position;
      reader.byte();
      reader.varint();
      const offsetDelta = reader.varint();
      const keyLength = isTagged && reader.byte() === 0 ? -1 : reader.varint();
      if (keyLength > 0) reader.position += keyLength;
      value.length = reader.varint();
      value.start = reader.position;
      if (value.isNull || isSpecial?.(value)) break;
      text.putSpan(value);
      text.putByte(NEWLINE);
      this.offsetDelta = offsetDelta;
      reader.position = position = end;
    }
    reader.position = position;
    this.index += count;
    return count;
  }

  /** This is a separate method, because a closure inside `next` would cost an allocation for every record. */
  private readHeaders(count: number): Header[] {
    return Array.from({ length: count }, () => this.readHeader());
  }

  private readHeader(): Header {
    const name = this.reader.take(this.reader.varint());
    const length = this.reader.varint();
    return [name, length < 0 ? null : this.reader.take(length)];
  }
}
