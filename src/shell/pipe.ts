import { objectList } from '../sim/object-list';
import { Signal, type Task, until } from '../sim/task';
import { concatBytes } from '../wire/bytes';
import { SlabAllocator } from '../wire/slab';
import { BrokenPipe, type Input, type Output } from './streams';

const PIPE_CAPACITY_BYTES = 2 ** 20;
/** Smaller writes are joined for the reader. Joining larger ones would only copy them. */
const WORTHWHILE_READ_BYTES = 2 ** 14;

export class Pipe implements Input, Output {
  readonly kind = 'pipe';
  readonly isTerminal = false;
  private readonly changed = new Signal();
  private chunks: Uint8Array[] = objectList();
  private heldBytes = 0;
  private writerGone = false;
  private readerGone = false;
  private readonly slabs = new SlabAllocator(WORTHWHILE_READ_BYTES);
  /** The buffers of the pipe's own long copies. Only these may be overwritten, since a writer may still hold others. */
  private readonly reusable = new WeakSet<ArrayBufferLike>();
  private readonly spares: ArrayBufferLike[] = objectList();
  private lastRead: Uint8Array | undefined;
  private isReleasing = false;

  write(bytes: Uint8Array): void {
    if (this.readerGone) return;
    this.chunks.push(bytes);
    this.heldBytes += bytes.length;
    this.changed.notify();
  }

  copy(bytes: Uint8Array): void {
    const copy = this.allocate(bytes.length);
    copy.set(bytes);
    this.write(copy);
  }

  *drain(): Task {
    if (this.heldBytes >= PIPE_CAPACITY_BYTES)
      yield* until(this.changed, () => this.heldBytes < PIPE_CAPACITY_BYTES || this.readerGone);
    if (this.readerGone) throw new BrokenPipe();
  }

  *read(): Task<Uint8Array | null> {
    yield* until(this.changed, () => this.heldBytes > 0 || this.writerGone);
    if (this.heldBytes === 0) return null;
    const bytes =
      this.chunks[0]!.length >= WORTHWHILE_READ_BYTES ? this.chunks.shift()! : concatBytes(this.chunks.splice(0));
    this.heldBytes -= bytes.length;
    this.lastRead = bytes;
    this.changed.notify();
    return bytes;
  }

  release(): void {
    const { lastRead } = this;
    this.lastRead = undefined;
    if (!lastRead || lastRead.length < WORTHWHILE_READ_BYTES) return;
    this.isReleasing = true;
    if (this.reusable.has(lastRead.buffer)) this.spares.push(lastRead.buffer);
  }

  closeWriter(): void {
    this.writerGone = true;
    this.changed.notify();
  }

  closeReader(): void {
    this.readerGone = true;
    this.changed.notify();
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
