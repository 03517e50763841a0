import { objectList } from '../../sim/object-list';
import { SlabAllocator } from '../../wire/slab';
import { Pipe, WORTHWHILE_READ_BYTES } from '../pipe';

/**
 * Passes a long output through the same few buffers, once its reader has shown that it keeps nothing. Making and
 * collecting a buffer for each write would take a third of a pipeline's time.
 */
export class ReusingPipe extends Pipe {
  private readonly slabs = new SlabAllocator(WORTHWHILE_READ_BYTES);
  /** The buffers of the pipe's own long copies. Only these may be overwritten, since a writer may still hold others. */
  private readonly reusable = new WeakSet<ArrayBufferLike>();
  private readonly spares: ArrayBufferLike[] = objectList();
  private isReleasing = false;

  copy(bytes: Uint8Array): void {
    const copy = this.allocate(bytes.length);
    copy.set(bytes);
    this.write(copy);
  }

  release(): void {
    const { lastRead } = this;
    this.lastRead = undefined;
    if (!lastRead || lastRead.length < WORTHWHILE_READ_BYTES) return;
    this.isReleasing = true;
    if (this.reusable.has(lastRead.buffer)) this.spares.push(lastRead.buffer);
  }

  private allocate(length: number): Uint8Array {
    if (length < WORTHWHILE_READ_BYTES || !this.isReleasing) return this.slabs.allocate(length);
    const spare = this.spares.pop();
    // A new buffer has room to spare, because the next write will be of a slightly different length.
    const buffer = spare && spare.byteLength >= length ? spare : new ArrayBuffer(2 * length);
    this.reusable.add(buffer);
    return new Uint8Array(buffer, 0, length);
  }
}
