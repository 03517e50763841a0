import { objectList } from '../sim/object-list';
import type { PackedBatch } from '../wire/packed-batch';
import type { Batch } from './batch';
import type { Marker, TransactionIndex } from './transaction-index';

/** What a reader needs to give each record of a batch its offset and timestamp. */
export interface PositionedBatch {
  readonly packed: PackedBatch;
  readonly baseOffset: number;
}

/** One stored batch. A leader and its followers share it. */
export interface Entry extends PositionedBatch {
  /**
   * The simulated producer's batch that these bytes came from, if there was one. Only observers read it.
   * A duplicate is a second entry with the same origin.
   */
  readonly origin: Batch | undefined;
  /** A marker ends a transaction. It takes an offset, but no consumer is given it as a record. */
  readonly marker: Marker | undefined;
  readonly partitionIndex: number;
  readonly nextOffset: number;
  readonly leaderEpoch: number;
  readonly appendedAt: number;
  /** The entry's place among all the appends to its topic. */
  readonly order: number;
  committedAt: number | undefined;
  /** The time at which a consumer first read from the entry. */
  readAt: number | undefined;
}

export const recordCountOf = ({ marker, packed }: Entry): number => (marker ? 0 : packed.count);

export interface Segment {
  readonly baseOffset: number;
  logBytes: number;
  /** The timestamp of the segment's first batch, from which the segment's age is counted. */
  firstTimestamp: number;
  maxTimestamp: number;
}

export interface SegmentRules {
  readonly segmentBytes: number;
  readonly segmentMs: number;
}

export const newSegment = (baseOffset: number): Segment => ({
  baseOffset,
  logBytes: 0,
  firstTimestamp: -1,
  maxTimestamp: -1,
});

export function addTo(segment: Segment, { packed }: Entry): void {
  const { maxTimestamp } = packed;
  if (segment.logBytes === 0) segment.firstTimestamp = maxTimestamp;
  segment.logBytes += packed.sizeBytes;
  segment.maxTimestamp = Math.max(segment.maxTimestamp, maxTimestamp);
}

/** One replica's batches, in segments. */
export class Log {
  entries: Entry[] = objectList();
  segments = [newSegment(0)];
  /** LEO: the offset that the next record will get. */
  endOffset = 0;
  logBytes = 0;
  /** Grows at each change other than an append, so that a view knows when to read the log afresh. */
  revision = 0;
  /** It is undefined until the log gets its first transactional batch. */
  transactions: TransactionIndex | undefined;

  get startOffset(): number {
    return this.segments[0]!.baseOffset;
  }

  /** The log's size, as the system's own tools report it. */
  get sizeBytes(): number {
    return this.logBytes;
  }

  append(entry: Entry, { segmentBytes, segmentMs }: SegmentRules): void {
    const { logBytes, firstTimestamp } = this.segments.at(-1)!;
    const size = entry.packed.sizeBytes;
    if (logBytes > 0 && (logBytes + size > segmentBytes || entry.packed.maxTimestamp - firstTimestamp > segmentMs))
      this.roll();
    addTo(this.segments.at(-1)!, entry);
    this.entries.push(entry);
    this.logBytes += size;
    this.endOffset = entry.nextOffset;
  }

  roll(): void {
    this.segments.push(newSegment(this.endOffset));
  }

  /** Returns the index of the first entry that ends after `offset`, or the number of entries. */
  indexAt(offset: number): number {
    // Nearly every reader is at the newest entry, or past it.
    const newest = this.entries.length - 1;
    let low = newest > 0 && this.entries[newest - 1]!.nextOffset <= offset ? newest : 0;
    for (let high = this.entries.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.entries[middle]!.nextOffset > offset) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Returns the whole entries that hold offsets from `from` up to `to`. The first one may pass `maxBytes`. */
  read(from: number, to = Infinity, maxBytes = Infinity): Entry[] {
    const found: Entry[] = [];
    for (let index = this.indexAt(from), bytes = 0; from < to && index < this.entries.length; index++) {
      const entry = this.entries[index]!;
      bytes += entry.packed.sizeBytes;
      if (entry.baseOffset >= to || (bytes > maxBytes && found.length > 0)) break;
      found.push(entry);
    }
    return found;
  }

  /** Removes the oldest segments, never the last one, and returns their batches. */
  dropSegments(count: number): Entry[] {
    for (const { logBytes } of this.segments.splice(0, count)) this.logBytes -= logBytes;
    this.revision++;
    return this.entries.splice(0, this.indexAt(this.startOffset));
  }
}
