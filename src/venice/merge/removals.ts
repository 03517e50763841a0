// The members that were removed from a collection. Venice keeps each until the whole field is written again, so the
// list can grow with every update. It stays encoded for as long as a write can be merged without reading it.
import { type AvroType, type Datum, decodeDatum, encodeDatum, writeDatum } from '../../wire/avro';
import { DatumReader, writeLong } from '../../wire/avro-binary';
import { NO_BYTES } from '../../wire/bytes';
import { Span } from '../../wire/span';
import type { ByteWriter } from '../../wire/writer';
import { LONG } from '../schemas/avro-shapes';

/** Equal values of these types always have equal bytes. */
const SEARCHABLE_KINDS: readonly AvroType['kind'][] = ['string', 'int', 'long'];
/** For a write that names more members than this, decoding the list once is quicker than searching it for each. */
const MOST_SEARCHES = 16;

export interface Removal {
  identity: Datum;
  time: number;
}

/** Searches by the needle's last byte, because most identities begin alike. */
function contains(bytes: Uint8Array, needle: Uint8Array): boolean {
  const whole = Span.of(bytes);
  const last = needle.length - 1;
  for (let at = whole.findByte(needle[last]!, last); at >= 0; at = whole.findByte(needle[last]!, at + 1))
    if ((last === 0 || bytes[at - 1] === needle[last - 1]) && whole.holdsAt(at - last, needle)) return true;
  return false;
}

/** Stands for two Avro arrays, of identities and of times, oldest first. */
export class Removals {
  constructor(
    private readonly type: AvroType,
    private readonly encodedCount = 0,
    private readonly identities = NO_BYTES,
    private readonly times = NO_BYTES,
    /** These come after the encoded ones. */
    private readonly later: readonly Removal[] = [],
  ) {}

  /** Reads what `write` wrote. */
  static read(reader: DatumReader, type: AvroType): Removals {
    const { count, items: identities } = reader.takeBlock(type);
    return new Removals(type, count, identities, reader.takeBlock(LONG).items);
  }

  get count(): number {
    return this.encodedCount + this.later.length;
  }

  write(writer: ByteWriter): void {
    const writeArray = (type: AvroType, encoded: Uint8Array, part: keyof Removal): void => {
      if (this.count > 0) writeLong(writer, this.count);
      writer.writeBytes(encoded);
      for (const removal of this.later) writeDatum(writer, type, removal[part]);
      writer.writeByte(0);
    };
    writeArray(this.type, this.identities, 'identity');
    writeArray(LONG, this.times, 'time');
  }

  decode(): Removal[] {
    const [identities, times] = [new DatumReader(this.identities), new DatumReader(this.times)];
    const decodeNext = (): Removal => ({
      identity: identities.read(this.type, 0),
      time: times.read(LONG, 0) as number,
    });
    return [...Array.from({ length: this.encodedCount }, decodeNext), ...this.later];
  }

  /** `later` must be in order, and newer than all of these. */
  followedBy(later: readonly Removal[]): Removals {
    return new Removals(this.type, this.encodedCount, this.identities, this.times, [...this.later, ...later]);
  }

  /** Returns false only if every removal is older than `time`, and none is of one of these identities. */
  mayConcern(identities: readonly Datum[], time: number): boolean {
    const { type } = this;
    if (this.count === 0) return false;
    const canSearch =
      SEARCHABLE_KINDS.includes(type.kind) && identities.length <= MOST_SEARCHES && this.later.length === 0;
    if (!canSearch || this.newestTime >= time) return true;
    return identities.some((identity) => contains(this.identities, encodeDatum(type, identity)));
  }

  /** The newest time is the last varint. Its start can be found from the end, since only a final byte lacks the top bit. */
  private get newestTime(): number {
    const start = this.times.subarray(0, -1).findLastIndex((byte) => byte < 0x80) + 1;
    return decodeDatum(LONG, this.times.subarray(start)) as number;
  }
}
