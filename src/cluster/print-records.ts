import { emitWritten } from '../shell/emit-written';
import type { Output } from '../shell/streams';
import type { Scheduler } from '../sim/scheduler';
import type { Task } from '../sim/task';
import { ByteWriter } from '../wire/writer';
import type { Entry, Log, PositionedBatch } from './log';
import { StoredRecords } from './stored-records';
import { traceRead } from './trace';

/** Writes one record's text, and returns false to stop the reading after that record. */
export type RecordPrinter<Source extends PositionedBatch = Entry> = (
  stored: StoredRecords<Source>,
  text: ByteWriter,
) => boolean;

/** Prints a whole batch faster than a RecordPrinter would. If it cannot, it prints nothing and returns false. */
export type BatchPrinter = (entry: Entry, text: ByteWriter) => boolean;

const SLICE_BYTES = 2 ** 16;

/** A consumer's place in one partition. */
export class LogReader {
  private readonly text = new ByteWriter();

  constructor(
    public offset: number,
    private readonly scheduler: Scheduler,
  ) {}

  /** Prints from here up to `limit`, a slice at a time. It returns false if the printer stopped it. */
  *print(log: Log, limit: number, printer: RecordPrinter, output: Output, printBatch?: BatchPrinter): Task<boolean> {
    let isWanted = true;
    while (isWanted && this.offset < Math.min(limit, log.endOffset)) {
      isWanted = this.printSlice(log, limit, printer, printBatch);
      yield* emitWritten(output, this.text);
    }
    return isWanted;
  }

  private printSlice(log: Log, limit: number, printer: RecordPrinter, printBatch?: BatchPrinter): boolean {
    const entries = log.read(this.offset, limit, SLICE_BYTES);
    // Compaction can leave nothing between here and the limit.
    if (entries.length === 0) this.offset = Math.min(limit, log.endOffset);
    for (const entry of entries) {
      traceRead(entry, this.scheduler.now);
      const isPrinted = entry.baseOffset >= this.offset && printBatch?.(entry, this.text);
      if (!isPrinted && !this.printEach(entry, printer)) return false;
      this.offset = entry.nextOffset;
      if (this.text.length > SLICE_BYTES) break;
    }
    return true;
  }

  private printEach(entry: Entry, printer: RecordPrinter): boolean {
    const stored = new StoredRecords(entry);
    while (stored.next(this.offset)) {
      if (printer(stored, this.text)) continue;
      this.offset = stored.offset + 1;
      return false;
    }
    return true;
  }
}
