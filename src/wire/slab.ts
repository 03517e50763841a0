const SLAB_BYTES = 2 ** 20;
/** Most scenarios store only a few records, and each replay has its own slabs, so the first ones are small. */
const FIRST_SLAB_BYTES = 2 ** 12;
const LARGEST_SLAB_BYTES = 2 ** 27;

/**
 * Hands out long-lived byte arrays from shared slabs, because a separate buffer for each small batch costs far more.
 */
export class SlabAllocator {
  /** These count all that was ever handed out. */
  allocations = 0;
  allocatedBytes = 0;
  /**
   * How many more bytes are about to be asked for, if that is known. They get one slab, because V8 collects all
   * garbage each time that new buffers have added a few dozen megabytes.
   */
  expectedBytes = 0;
  private slab = new ArrayBuffer(0);
  private used = 0;

  constructor(private readonly slabBytes = SLAB_BYTES) {}

  allocate(length: number): Uint8Array {
    const { slabBytes } = this;
    this.allocations++;
    this.allocatedBytes += length;
    if (this.used + length > this.slab.byteLength) {
      const expected = Math.min(this.expectedBytes, LARGEST_SLAB_BYTES);
      const largest = Math.max(slabBytes, expected);
      if (length > largest / 16) return new Uint8Array(length);
      this.slab = new ArrayBuffer(
        Math.min(largest, Math.max(FIRST_SLAB_BYTES, 4 * this.slab.byteLength, length, expected)),
      );
      this.used = 0;
      this.expectedBytes -= expected;
    }
    this.used += length;
    return new Uint8Array(this.slab, this.used - length, length);
  }
}
