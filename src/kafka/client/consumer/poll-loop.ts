// The application around a consumer: it polls, processes each record on its worker, and commits when it has chosen to.
import type { PositionedBatch } from '../../../cluster/log';
import type { RecordPrinter } from '../../../cluster/print-records';
import { traceRead } from '../../../cluster/trace';
import { emitWritten } from '../../../shell/emit-written';
import type { Output } from '../../../shell/streams';
import { directly, Killed, type Task } from '../../../sim/task';
import { UserError } from '../../../sim/user-error';
import type { RecordCursor } from '../../../wire/record';
import { ByteWriter } from '../../../wire/writer';
import type { LedPartition } from '../lookups';
import type { Consumer } from './consumer';
import { NOTHING_TO_COMMIT } from './membership';
import type { PolledPart } from './position';

/** About this much is printed at a time, so that the host can draw between slices. */
const SLICE_BYTES = 2 ** 16;

export interface Application {
  /** The printer is what processes a record. It returns false to stop the application after that record. */
  printerFor(partition: LedPartition): RecordPrinter<PositionedBatch>;
  /**
   * Prints at most `most` of the cursor's next records, faster than the printer would, and returns how many. It leaves
   * the record after which the application stops to the printer.
   */
  printRun?(cursor: RecordCursor, text: ByteWriter, most: number): number;
  output: Output;
  /** The application gives up after so long without a record, even while it waits to join its group. */
  timeoutMs?: number;
  /** Is asked after each fetch. The application stops if it returns true. */
  isDone?(): boolean;
  /** Is called after each run of records that were processed at one instant. */
  afterRecords?(): Task;
  /** Is called when a poll's records have been processed, and their time is over. */
  afterPoll?(): Task;
  /** Is called when the application stops without being killed, before the consumer commits and leaves. */
  beforeClose?(): Task;
  onCommitFailed?(error: UserError): void;
  /** Is told of the error that ends the application, before the consumer is closed. */
  onFailure?(error: UserError): void;
}

class PollLoop {
  private readonly text = new ByteWriter();
  private isWanted = true;

  constructor(
    private readonly consumer: Consumer,
    private readonly application: Application,
  ) {}

  *run(): Task<boolean> {
    const { consumer, application } = this;
    const { worker, commitMode } = consumer;
    const isDone = (): boolean => {
      this.isWanted = !application.isDone?.();
      return !this.isWanted;
    };
    while (this.isWanted) {
      if (!worker.isFree) yield* worker.untilFree();
      const parts = yield* consumer.poll(consumer.now + (application.timeoutMs ?? Infinity), isDone);
      if (!parts) return false;
      if (parts.length === 0) continue;
      if (commitMode === 'before' && !this.succeeded(yield* consumer.commit())) {
        consumer.handBack();
        continue;
      }
      yield* this.process(parts.reverse());
      if (application.afterPoll) yield* application.afterPoll();
      if (commitMode === 'after' && this.isWanted) this.succeeded(yield* consumer.commit());
    }
    return true;
  }

  succeeded(failure: UserError | undefined): boolean {
    if (failure && failure !== NOTHING_TO_COMMIT) this.application.onCommitFailed?.(failure);
    return !failure;
  }

  /** `parts` has the first one last. */
  private *process(parts: PolledPart[]): Task {
    const { consumer, application, text } = this;
    const { worker } = consumer;
    while (this.isWanted && parts.length > 0) {
      if (!worker.isFree) yield* worker.untilFree();
      while (this.isWanted && parts.length > 0 && worker.isFree && text.length < SLICE_BYTES) {
        this.processSome(parts.at(-1)!);
        if (parts.at(-1)!.count === 0) parts.pop();
      }
      yield* emitWritten(application.output, text);
      if (application.afterRecords) yield* application.afterRecords();
      // An application that has gone back to its commits has no use for the rest of the poll.
      if (parts.at(-1)?.position.isAwaitingCommit) break;
    }
    if (!worker.isFree) yield* worker.untilFree();
    consumer.handBack();
  }

  private processSome(part: PolledPart): void {
    const { consumer, text } = this;
    const { worker } = consumer;
    const { position, batch } = part;
    if (part.count === 0) {
      consumer.noteProcessed(part, part.to, 0);
      return;
    }
    const print = this.application.printerFor(position);
    const printRun = worker.isPaced ? undefined : this.application.printRun;
    const { records } = batch;
    let count = 0;
    let isWanted = true;
    traceRead(batch.trace, consumer.now);
    for (let isFree = true; isWanted && isFree && count < part.count; count++) {
      if (printRun && records.offset + 1 >= position.processedOffset)
        count += printRun(records.record, text, part.count - count);
      if (count === part.count) break;
      records.next(position.processedOffset);
      isWanted = print(records, text);
      isFree = worker.takeTime();
    }
    this.isWanted = isWanted;
    part.count -= count;
    consumer.noteProcessed(part, part.count === 0 ? part.to : records.offset + 1, count);
  }
}

/**
 * Runs until the application stops (true) or its timeout passes (false). However it ends, the consumer commits what was
 * processed and leaves its group, unless its process was killed.
 */
export function* runPollLoop(consumer: Consumer, application: Application): Task<boolean> {
  const loop = new PollLoop(consumer, application);
  let isKilled = false;
  function* watched<T>(task: Task<T>): Task<T> {
    try {
      return yield* directly(task);
    } catch (error) {
      isKilled = error instanceof Killed;
      if (error instanceof UserError) application.onFailure?.(error);
      throw error;
    }
  }
  try {
    return yield* watched(loop.run());
  } finally {
    try {
      if (!isKilled && application.beforeClose) yield* watched(application.beforeClose());
      if (!isKilled) loop.succeeded(yield* watched(consumer.commitOnClose()));
    } finally {
      consumer.end(isKilled);
    }
  }
}
