import { objectList } from '../sim/object-list';
import { Signal, type Task, until } from '../sim/task';
import { concatBytes } from '../wire/bytes';
import { BrokenPipe, type Input, type Output } from './streams';

const PIPE_CAPACITY_BYTES = 2 ** 20;
/** Smaller writes are joined for the reader. Joining larger ones would only copy them. */
export const WORTHWHILE_READ_BYTES = 2 ** 14;

export class Pipe implements Input, Output {
  readonly kind = 'pipe';
  readonly isTerminal = false;
  private readonly changed = new Signal();
  private chunks: Uint8Array[] = objectList();
  private heldBytes = 0;
  private writerGone = false;
  private readerGone = false;
  protected lastRead: Uint8Array | undefined;

  write(bytes: Uint8Array): void {
    if (this.readerGone) return;
    this.chunks.push(bytes);
    this.heldBytes += bytes.length;
    this.changed.notify();
  }

  *drain(): Task {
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

  closeWriter(): void {
    this.writerGone = true;
    this.changed.notify();
  }

  closeReader(): void {
    this.readerGone = true;
    this.changed.notify();
  }
}
