import { ByteWriter } from '../../wire/writer';

/** A growing table of whole numbers. What was never set is 0. */
export class IntTable {
  private cells = new Int32Array(64);

  constructor(private readonly width: number) {}

  get(row: number, column = 0): number {
    return this.cells[row * this.width + column] ?? 0;
  }

  set(row: number, values: readonly number[]): void {
    const end = (row + 1) * this.width;
    if (end > this.cells.length) {
      const larger = new Int32Array(2 * end);
      larger.set(this.cells);
      this.cells = larger;
    }
    for (let column = 0; column < this.width; column++) this.cells[end - this.width + column] = values[column]!;
  }
}

const [START, LENGTH, HASH, PARTITION] = [0, 1, 2, 3];

function hashOf(key: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key[at]!, 0x01000193);
  return hash ^ (hash >>> 15);
}

/** Numbers a version's keys from 0, in the order they were met, with no object for each. */
export class KeyIndex {
  count = 0;
  private readonly text = new ByteWriter();
  private readonly keys = new IntTable(4);
  /** An open-addressed table of key numbers plus one. */
  private slots = new Int32Array(64);

  /** -1 for a key that was never met. */
  find(key: Uint8Array): number {
    return this.slots[this.slotFor(key, hashOf(key))]! - 1;
  }

  add(key: Uint8Array, partition: number): number {
    const hash = hashOf(key);
    const slot = this.slotFor(key, hash);
    if (this.slots[slot]! > 0) return this.slots[slot]! - 1;
    this.keys.set(this.count, [this.text.length, key.length, hash, partition]);
    this.text.writeBytes(key);
    this.slots[slot] = ++this.count;
    if (2 * this.count > this.slots.length) this.grow();
    return this.count - 1;
  }

  bytesOf(number: number): Uint8Array {
    const start = this.keys.get(number, START);
    return this.text.bytes.subarray(start, start + this.keys.get(number, LENGTH));
  }

  partitionOf(number: number): number {
    return this.keys.get(number, PARTITION);
  }

  private slotFor(key: Uint8Array, hash: number): number {
    const mask = this.slots.length - 1;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const number = this.slots[slot]! - 1;
      if (number < 0) return slot;
      if (this.keys.get(number, HASH) !== hash || this.keys.get(number, LENGTH) !== key.length) continue;
      if (this.bytesOf(number).every((byte, at) => byte === key[at])) return slot;
    }
  }

  private grow(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    const mask = this.slots.length - 1;
    for (let number = 0; number < this.count; number++) {
      let slot = this.keys.get(number, HASH) & mask;
      while (this.slots[slot]! > 0) slot = (slot + 1) & mask;
      this.slots[slot] = number + 1;
    }
  }
}
