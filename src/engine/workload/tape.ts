import { type OutgoingRecord, UNSET } from '../../cluster/producer';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { bodySize, contentSize, RecordCursor, type RecordFields, writeRecord } from '../../wire/record';
import { ByteWriter } from '../../wire/writer';
import type { Reading } from './options';
import { readEvery, type WorkloadReader } from './reader';

/** What a line of `lab produce --json` can say of a record, beyond its bytes. */
type Extras = Pick<OutgoingRecord, 'partition' | 'timestamp' | 'keyForm' | 'valueForm'>;

const NO_EXTRAS: Extras = { partition: UNSET, timestamp: UNSET, keyForm: 'line', valueForm: 'line' };

/** Records with the times at which an application hands them over, ready to be sent again and again. */
export class Tape {
  /** How many records its source has. */
  available = 0;
  /** From the first record of the source to its last, if they have times. */
  spanMs: number | undefined;
  notes: string[] = [];
  private writer = new ByteWriter();
  private times: number[] = [];
  private starts: number[] = [];
  private places: number[] = [];
  private extras: Extras[] = [];
  private isInOrder = true;
  /** Once the tape is full, a record that is not earlier than this cannot be among the first. */
  private cutoff = Infinity;

  /** An export lists one partition after another, so the tape keeps the `limit` earliest records, wherever they stand. */
  constructor(private readonly limit = Infinity) {}

  get count(): number {
    return Math.min(this.times.length, this.limit);
  }

  /** The times of the records that are played, in their order. */
  get playedTimes(): readonly number[] {
    if (!this.isInOrder || this.times.length > this.limit) this.keepEarliest();
    return this.times;
  }

  /** Where the record that is played at `index` stood in its source. */
  placeOf(index: number): number {
    return this.places[index]!;
  }

  wants(time: number): boolean {
    return time < this.cutoff;
  }

  add(record: RecordFields, time: number, place: number, extras?: Extras): void {
    const { times, writer } = this;
    this.isInOrder &&= times.length === 0 || time >= times.at(-1)!;
    if (extras) this.extras[times.length] = extras;
    times.push(time);
    this.places.push(place);
    this.starts.push(writer.length);
    writeRecord(writer, record, 'length', bodySize(contentSize(record, 'length'), 0, 0), 0, 0);
    if (times.length >= (this.isInOrder ? 1 : 2) * this.limit) this.keepEarliest();
  }

  /** Gives a function that fills in each record in turn, and answers with its milliseconds after the first. */
  player(): (record: OutgoingRecord) => number {
    const times = this.playedTimes;
    const { extras } = this;
    const cursor = new RecordCursor(this.writer.written(), 'length');
    let index = 0;
    return (record) => {
      cursor.next();
      record.key.point(cursor.key, cursor.key.start, cursor.key.length);
      record.value.point(cursor.value, cursor.value.start, cursor.value.length);
      record.headers = cursor.headers;
      if (extras.length > 0) Object.assign(record, extras[index] ?? NO_EXTRAS);
      return times[index++]! - times[0]!;
    };
  }

  private keepEarliest(): void {
    const { times, starts, places, extras, limit } = this;
    if (!this.isInOrder || times.length > limit) {
      const bytes = this.writer.written();
      const order = [...times.keys()].sort((a, b) => times[a]! - times[b]!).slice(0, limit);
      this.writer = new ByteWriter();
      this.starts = order.map((index) => {
        const start = this.writer.length;
        this.writer.writeBytes(bytes.subarray(starts[index], starts[index + 1]));
        return start;
      });
      this.times = order.map((index) => times[index]!);
      this.places = order.map((index) => places[index]!);
      this.extras = extras.length > 0 ? order.map((index) => extras[index]!) : [];
      this.isInOrder = true;
    }
    if (this.times.length >= limit) this.cutoff = this.times.at(-1)!;
  }
}

export function refuseSummary({ recordsColumn, bytesColumn }: Reading): void {
  if ((recordsColumn ?? bytesColumn) !== undefined)
    throw new UserError('A summary has no values, so there is nothing to send. Use an export of the records.', 2);
}

/** Adds the reader's present record. */
export function addRecord(reader: WorkloadReader, tape: Tape): void {
  const time = reader.hasTimes ? reader.timeMs : 0;
  const place = tape.available++;
  if (!tape.wants(time)) return;
  reader.readHeaders();
  const { partition, timestamp, keyForm, valueForm } = reader.record;
  const extras = reader.format === 'records' ? { partition, timestamp, keyForm, valueForm } : undefined;
  tape.add(reader.record, time, place, extras);
}

export function* tapeOf(reader: WorkloadReader, limit: number, pause: () => Task): Task<Tape> {
  const tape = new Tape(limit);
  let [first, last] = [Infinity, -Infinity];
  function take(): void {
    addRecord(reader, tape);
    if (reader.timeMs < first) first = reader.timeMs;
    if (reader.timeMs > last) last = reader.timeMs;
  }
  yield* readEvery(reader, take, pause);
  const spanMs = last + reader.times.tailMs - first;
  return Object.assign(tape, { notes: reader.rows.notes, spanMs: spanMs > 0 ? spanMs : undefined });
}
