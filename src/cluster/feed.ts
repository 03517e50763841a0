// Feeds a command's input to its producer, line by line. Every produce command runs this one loop.
import type { LineReader } from '../shell/line-reader';
import { LIMITS } from '../sim/limits';
import { type Task, yieldToHost } from '../sim/task';
import { UserError } from '../sim/user-error';
import { NO_CODEC } from '../wire/codecs/codec';
import type { LineParser } from './line-parser';
import { OutgoingRecord, type Producer } from './producer';

/** Between slices the host can draw a frame or take a Cancel. Bytes count too, since codecs cost by the byte. */
export const SLICE_WORK = 2 ** 18;
export const WORK_PER_LINE = 64;

export function checkBatchLimit({ lastBatch, cluster }: Producer, unit: 'line' | 'record', number: number): void {
  if ((lastBatch?.id ?? 0) >= LIMITS.batches)
    throw new UserError(`Stopped after ${unit} ${number}: the limit is ${LIMITS.batches} batches in all.`);
  if (cluster.world.slabs.allocatedBytes > cluster.world.limits.storedBytes)
    throw new UserError(
      `Stopped after ${unit} ${number}: the limit is ${LIMITS.storedBytes / 2 ** 30} GiB of batches in all.`,
    );
}

/** Takes a record at once, or returns the task that waits and then takes it. */
export type RecordSink = Pick<Producer, 'send'>;

export interface FeedHooks {
  /** Stands between the lines and the producer. */
  sink?: RecordSink;
  /** Runs after each record that the producer took or refused. */
  afterSend?(record: OutgoingRecord): void;
  /** Runs after each line, whether it was sent or skipped. */
  afterLine?(wasSent: boolean): Task;
}

/** Why a slice of lines ended. A task is what the last record must wait for. */
type SliceEnd = 'drained' | 'sent' | 'skipped' | Task;

/**
 * This is neither a generator nor a closure. JavaScript engines optimise a plain function better, and keep its compiled
 * code from one send to the next.
 */
function sendSlice(
  lines: LineReader,
  parser: LineParser,
  record: OutgoingRecord,
  sink: RecordSink,
  afterSend: FeedHooks['afterSend'],
  mostWork: number,
): SliceEnd {
  let wasSent = false;
  for (let work = 0; work < mostWork; work += WORK_PER_LINE + lines.line.length) {
    if (!lines.next()) return 'drained';
    wasSent = parser.parse(lines.line, record);
    if (!wasSent) continue;
    const blocked = sink.send(record);
    if (blocked) return blocked;
    afterSend?.(record);
  }
  return wasSent ? 'sent' : 'skipped';
}

export function* feedLines(
  lines: LineReader,
  parser: LineParser,
  producer: Producer,
  { sink = producer, afterSend, afterLine }: FeedHooks = {},
): Task {
  const record = new OutgoingRecord();
  const mostWork = afterLine ? 1 : SLICE_WORK;
  while (yield* lines.fill()) {
    if (producer.codec === NO_CODEC) producer.cluster.world.slabs.expectedBytes = lines.bytesLeft;
    for (;;) {
      const end = sendSlice(lines, parser, record, sink, afterSend, mostWork);
      if (end === 'drained') break;
      if (typeof end !== 'string') {
        yield* end;
        afterSend?.(record);
      }
      if (afterLine) yield* afterLine(end !== 'skipped');
      checkBatchLimit(producer, 'line', lines.lineNumber);
      yield* yieldToHost();
    }
    // Steady traffic brings a line or two at a time, and never fills a slice.
    checkBatchLimit(producer, 'line', lines.lineNumber);
  }
}
