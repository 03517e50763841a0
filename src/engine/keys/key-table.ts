import { murmur2 } from '../../kafka/producer/key-hashes';
import { Span } from '../../wire/span';
import { ByteWriter } from '../../wire/writer';

const FIRST_CAPACITY = 1024;

function doubled(old: Int32Array): Int32Array {
  const larger = new Int32Array(2 * old.length);
  larger.set(old);
  return larger;
}

/** Counts keys by their bytes. Keys are numbered as they first appear, and none has an object of its own. */
export class KeyTable {
  size = 0;
  counts: Int32Array = new Int32Array(FIRST_CAPACITY);
  private ends: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** Pairs of a hash and a key's number plus one, side by side so that a probe is one read from memory. */
  private slots = new Int32Array(4 * FIRST_CAPACITY);
  private readonly pool = new ByteWriter();
  private readonly found = new Span();

  add(key: Span): void {
    const { slots } = this;
    const hash = murmur2(key);
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const index = slots[slot + 1]! - 1;
      if (slots[slot] === hash && this.holds(index, key)) {
        this.counts[index]!++;
        return;
      }
    }
    this.pool.writeSpan(key);
    this.ends[this.size] = this.pool.length;
    this.counts[this.size] = 1;
    slots[slot] = hash;
    slots[slot + 1] = ++this.size;
    if (this.size === this.counts.length) this.grow();
  }

  /** The span is reused by the next call. */
  key(index: number): Span {
    const { found, pool, ends } = this;
    if (found.bytes !== pool.bytes) found.cover(pool.bytes);
    found.start = index === 0 ? 0 : ends[index - 1]!;
    found.length = ends[index]! - found.start;
    return found;
  }

  /** The numbers of the most frequent keys that `isWanted`. Among equals, the first to appear comes first. */
  hottest(limit: number, isWanted: (index: number) => boolean = () => true): number[] {
    const { counts } = this;
    const best: number[] = [];
    for (let index = 0; index < this.size; index++) {
      if ((best.length === limit && counts[index]! <= counts[best[limit - 1]!]!) || !isWanted(index)) continue;
      best.splice(best.findLastIndex((other) => counts[other]! >= counts[index]!) + 1, 0, index);
      if (best.length > limit) best.pop();
    }
    return best;
  }

  private holds(index: number, { bytes, start, length }: Span): boolean {
    const known = this.key(index);
    if (known.length !== length) return false;
    for (let at = 0; at < length; at++) if (known.bytes[known.start + at] !== bytes[start + at]) return false;
    return true;
  }

  private grow(): void {
    this.counts = doubled(this.counts);
    this.ends = doubled(this.ends);
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.slots = slots;
  }
}
