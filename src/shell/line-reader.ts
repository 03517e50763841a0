import type { Task } from '../sim/task';
import { concatBytes, NEWLINE } from '../wire/bytes';
import { Span } from '../wire/span';
import { type Input, QueuedInput } from './streams';
import { CARRIAGE_RETURN, refuseBareCarriageReturns, requireUtf8, withoutByteOrderMark } from './text-input';

/**
 * Splits input into lines without copying them. Call `fill`, then `next` until it returns false, and repeat. With a
 * `textSource`, which names the input in errors, the input must be UTF-8, and its byte-order mark and the CR of each
 * CRLF are dropped.
 */
export class LineReader {
  /** One instance is kept alive, because V8 drops the compiled send loop when the last one is collected. */
  protected static readonly keptAlive = new LineReader(new QueuedInput('files'));
  readonly line = new Span();
  lineNumber = 0;
  private readonly lines = new Span();
  private position = 0;
  private unfinished: Uint8Array[] = [];
  private ended = false;

  constructor(
    private readonly input: Input,
    private readonly textSource?: string,
  ) {}

  /** The bytes that `next` has yet to go through. */
  get bytesLeft(): number {
    return this.lines.length - this.position;
  }

  next(): boolean {
    const { lines, position } = this;
    if (position >= lines.length) return false;
    const feed = lines.findByte(NEWLINE, position);
    let end = feed < 0 ? lines.length : feed;
    this.position = end + 1;
    if (feed > position && this.textSource !== undefined && lines.bytes[end - 1] === CARRIAGE_RETURN) end--;
    this.line.point(lines, position, end - position);
    this.lineNumber++;
    return true;
  }

  /** Waits for more whole lines. Returns false at the end of the input. */
  *fill(): Task<boolean> {
    let bytes = yield* this.readWholeLines();
    if (!bytes) return false;
    if (this.input.kind === 'files') this.lineNumber = 0;
    if (this.textSource !== undefined) {
      if (this.lineNumber === 0) bytes = withoutByteOrderMark(bytes);
      yield* requireUtf8(bytes, this.textSource, this.lineNumber);
      if (this.input.kind === 'files') refuseBareCarriageReturns(bytes, this.textSource);
    }
    this.lines.cover(bytes);
    this.position = 0;
    return true;
  }

  /** Lets the input overwrite the lines that have been read. The caller must hold no view of them. */
  release(): void {
    this.unfinished = this.unfinished.map((piece) => piece.slice());
    this.input.release?.();
  }

  private *readWholeLines(): Task<Uint8Array | null> {
    while (!this.ended) {
      const chunk = yield* this.input.read();
      if (!chunk) {
        this.ended = true;
        return this.unfinished.length > 0 ? concatBytes(this.unfinished) : null;
      }
      const end = this.input.kind === 'files' ? chunk.length : chunk.lastIndexOf(NEWLINE) + 1;
      // A whole file is returned as the same array, by which `requireUtf8` knows that it has checked it before.
      if (end > 0 && end === chunk.length && this.unfinished.length === 0) return chunk;
      const whole = end > 0 ? concatBytes([...this.unfinished.splice(0), chunk.subarray(0, end)]) : null;
      if (end < chunk.length) this.unfinished.push(chunk.subarray(end));
      if (whole) return whole;
    }
    return null;
  }
}
