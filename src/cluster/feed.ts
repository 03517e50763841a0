// Feeds a command's input to its producer, line by line. Every produce command runs this one loop.
import type { LineReader } from '../shell/line-reader';
import { LIMITS } from '../sim/limits';
import { type Task, yieldToHost } from '../sim/task';
import { UserError } from '../sim/user-error';
import { utf8 } from '../wire/bytes';
import { NO_CODEC } from '../wire/codecs/codec';
import type { Span } from '../wire/span';
import { OutgoingRecord, type Producer } from './producer';

/** Fills in `record` from one line, or returns false to skip the line. */
export type LineParser = (line: Span, record: OutgoingRecord) => boolean;

export interface KeyRule {
  key?: string;
  keySeparator?: string;
}

/** Gives each line no key, a fixed key, or the text before its first separator. A line that lacks one is skipped. */
export function keyedLines({ key, keySeparator }: KeyRule, onSkip: (line: Span) => void = () => {}): LineParser {
  if (keySeparator === undefined) {
    const fixedKey = key === undefined ? null : utf8(key);
    return (line, record) => {
      if (fixedKey && record.key.bytes !== fixedKey) record.key.cover(fixedKey);
      record.value.point(line, line.start, line.length);
      return true;
    };
  }
  const separator = utf8(keySeparator);
  return (line, record) => {
    const at = line.find(separator);
    if (at < 0) {
      onSkip(line);
      return false;
    }
    record.key.point(line, line.start, at - line.start);
    record.value.point(line, at + separator.length, line.end - at - separator.length);
    return true;
  };
}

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

export function* feedLines(
  lines: LineReader,
  parse: LineParser,
  producer: Producer,
  { sink = producer, afterSend, afterLine }: FeedHooks = {},
): Task {
  const record = new OutgoingRecord();
  let blocked: Task | undefined;
  let wasSent = false;

  // The loop is in a plain function, because JavaScript engines optimise those better than generators.
  function sendSlice(): 'drained' | 'paused' {
    for (let work = 0; work < SLICE_WORK; work += WORK_PER_LINE + lines.line.length) {
      if (!lines.next()) return 'drained';
      wasSent = parse(lines.line, record);
      if (wasSent) {
        blocked = sink.send(record);
        if (blocked) break;
        afterSend?.(record);
      }
      if (afterLine) break;
    }
    return 'paused';
  }

  while (yield* lines.fill()) {
    if (producer.codec === NO_CODEC) producer.cluster.world.slabs.expectedBytes = lines.bytesLeft;
    while (sendSlice() === 'paused') {
      if (blocked) {
        yield* blocked;
        blocked = undefined;
        afterSend?.(record);
      }
      if (afterLine) yield* afterLine(wasSent);
      checkBatchLimit(producer, 'line', lines.lineNumber);
      yield* yieldToHost();
    }
    // Steady traffic brings a line or two at a time, and never fills a slice.
    checkBatchLimit(producer, 'line', lines.lineNumber);
  }
}
