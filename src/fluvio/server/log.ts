// Follows crates/fluvio-storage/src/mut_index.rs: a partition's SIZE counts its index as well as its batches.
import { type Entry, Log, type SegmentRules } from '../../cluster/log';
import { total } from '../../sim/total';

const INDEX_ENTRY_BYTES = 8;
const INDEX_INTERVAL_BYTES = 4096;

export class FluvioLog extends Log {
  /** For each segment. */
  private readonly indexBytes = [0];
  private bytesSinceIndexed = 0;

  override get sizeBytes(): number {
    return this.logBytes + total(this.indexBytes, (bytes) => bytes);
  }

  override append(entry: Entry, rules: SegmentRules): void {
    super.append(entry, rules);
    if (this.bytesSinceIndexed < INDEX_INTERVAL_BYTES) {
      this.bytesSinceIndexed += entry.packed.bytes.length;
    } else {
      this.indexBytes.push(this.indexBytes.pop()! + INDEX_ENTRY_BYTES);
      this.bytesSinceIndexed = 0;
    }
  }

  override roll(): void {
    super.roll();
    // A closed segment's index is never left empty.
    this.indexBytes.push(this.indexBytes.pop() || INDEX_ENTRY_BYTES, 0);
    this.bytesSinceIndexed = 0;
  }

  override dropSegments(count: number): Entry[] {
    this.indexBytes.splice(0, count);
    return super.dropSegments(count);
  }
}
