// The one reader of workloads. The producer panel's preview, Send and Analyse all get their records from it.
import { KeyedLines, type LineParser } from '../../cluster/line-parser';
import { OutgoingRecord } from '../../cluster/producer';
import { type Input, readAll } from '../../shell/streams';
import { countLineFeeds, requireUtf8, withoutByteOrderMark } from '../../shell/text-input';
import { LIMITS } from '../../sim/limits';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { NO_BYTES, utf8 } from '../../wire/bytes';
import { KeyIndex } from '../../wire/key-index';
import { Span } from '../../wire/span';
import { parseJsonLine } from '../lab/json-lines';
import { type DateSurvey, surveyDates } from './date-order';
import { exporterOf, type Fields, type Format, fieldsOf, formatOf, headersOf, type Role } from './formats';
import { Joiner } from './joiner';
import { countOf, DATE_ORDERS, TimeReader } from './numbers';
import type { Reading } from './options';
import { LineRows, type Rows } from './rows';

export const WINDOW_BYTES = 2 ** 20;
/** The first window has at least this much, so that a CSV file's layout is judged from enough rows. */
const FIRST_BYTES = 2 ** 16;
/** The first window grows to at most about this size while its dates leave the order of day and month open. */
const DATE_SEARCH_BYTES = 2 ** 25;

const TIME_EXAMPLES = {
  open: '2026-01-31T12:00:00Z or 1769860800000',
  'day-first': '31/01/2026 12:00:00',
  'month-first': '01/31/2026 12:00:00',
};

/** Gives a file that is in memory as an input, a window at a time. */
export function windowsOf(bytes: Uint8Array, size = WINDOW_BYTES): Input {
  let position = 0;
  return {
    kind: 'pipe',
    // biome-ignore lint/correctness/useYield: bytes in memory never make their reader wait
    *read() {
      position += size;
      return position - size < bytes.length ? bytes.subarray(position - size, position) : null;
    },
  };
}

const shown = (cell: Span): string => (cell.isNull ? 'nothing' : `'${cell.toText(40)}'`);

const LINES_AS_KEYS: LineParser = {
  parse(line, { key, value }) {
    key.point(line, line.start, line.length);
    value.length = 0;
    return line.length > 0;
  },
};

/** Call `fill`, then `next` until it is false, and so on. It holds one window of the input, however long that is. */
export class WorkloadReader {
  readonly record = new OutgoingRecord();
  format: Format = 'lines';
  /** The export that the input looks like, if it is read in a way that takes each envelope for part of the record. */
  missedExport: ReturnType<typeof exporterOf>;
  /** NaN in a workload without times. */
  timeMs = Number.NaN;
  /** How many records the row stands for, and the bytes of all their keys and values. */
  weight = 1;
  bytes = 0;
  /** The partition that an export's record was read from, or -1. */
  partition = -1;
  /** One more than the highest partition that an export has named so far. */
  partitionCount: number | undefined;
  readonly times = new TimeReader();
  rows: Rows = new LineRows('', []);
  /** Undefined until the input has had a record. */
  hasTimes: boolean | undefined;
  private fields: Fields | undefined;
  private parser: LineParser | undefined;
  private isEnded = false;
  private dateSurvey: DateSurvey | undefined;
  private buffer: Uint8Array = NO_BYTES;
  private readonly joint: Uint8Array;
  private readonly joiners = { key: new Joiner(), value: new Joiner(), split: new Joiner() };
  private readonly hotKeys = new KeyIndex();

  /** With `isLive`, the input may never end, so reading starts as soon as there are two lines. */
  constructor(
    private readonly input: Input,
    readonly source: string,
    private readonly reading: Reading,
    private readonly isLive = false,
  ) {
    this.times.order = reading.dateOrder;
    this.joint = utf8(reading.join ?? ':');
    for (const key of reading.hotKey ?? []) this.hotKeys.add(Span.of(utf8(key)));
  }

  /** The fields that each part of a record is taken from. */
  get names(): Record<Role, string[]> | undefined {
    return this.fields?.names;
  }

  /** Reads the next window. False at the end of the input. */
  *fill(): Task<boolean> {
    if (this.isEnded) {
      this.rows.finish();
      return false;
    }
    const isFirst = !this.fields;
    let bytes = yield* this.readMore(this.rows.takeRest());
    if (isFirst) {
      if (!this.reading.raw) bytes = withoutByteOrderMark(bytes);
      this.begin(bytes);
      if (this.fields!.cells.time.length > 0 && !this.times.order) bytes = yield* this.findDateOrder(bytes);
    }
    // An export holds whatever bytes its records had, so only its first letters must be text.
    const isExport = this.format === 'kcat' || this.format === 'console';
    const end = isExport
      ? isFirst
        ? 6
        : 0
      : this.isEnded
        ? bytes.length
        : bytes.findLastIndex((byte) => byte < 0x80) + 1;
    if (!this.reading.raw) yield* requireUtf8(bytes.subarray(0, end), this.source, this.rows.linesBeforeWindow);
    if (this.reading.raw) this.rows.whole.cover(bytes);
    else this.rows.load(bytes, this.isEnded);
    return true;
  }

  next(): boolean {
    const { rows, record } = this;
    if (this.reading.raw) return this.takeWholeInput();
    while (rows.next()) {
      if (!(this.parser ? this.takeLine(this.parser) : this.takeFields(this.fields!))) continue;
      if (this.hotKeys.count > 0 && !record.key.isNull) this.splitHotKey();
      return true;
    }
    return false;
  }

  /** An export's headers are parsed only for a record that is sent. */
  readHeaders(): void {
    const cell = this.fields!.cells.headers[0];
    if (cell) this.record.headers = headersOf(cell, this.format);
  }

  private *readMore(rest: Uint8Array): Task<Uint8Array> {
    if (this.reading.raw) {
      this.isEnded = true;
      return yield* readAll(this.input);
    }
    // A row that is longer than a window doubles it, so that it is scanned only a few times.
    const wanted = rest.length + Math.max(1, this.fields ? (this.isLive ? 1 : rest.length) : FIRST_BYTES);
    let size = this.putInBuffer(rest, 0);
    for (let lines = 0; size < wanted && lines < 2; ) {
      const chunk = yield* this.input.read();
      this.isEnded = !chunk;
      if (!chunk) break;
      size = this.putInBuffer(chunk, size);
      if (this.isLive && !this.fields) lines += countLineFeeds(chunk);
    }
    return this.buffer.subarray(0, size);
  }

  /** Gives the first window, made longer until a date settles the order. A file in order of time may start with twelve days that do not. */
  private *findDateOrder(start: Uint8Array): Task<Uint8Array> {
    const { reading, format, source } = this;
    for (let bytes = start; ; ) {
      const survey = surveyDates(bytes, this.isEnded, fieldsOf(reading, format, source));
      if (!survey) return bytes;
      const { orders } = survey;
      if (orders.length <= 1 || survey.isContradictory || this.isEnded || bytes.length >= DATE_SEARCH_BYTES) {
        this.dateSurvey = survey;
        this.times.openOrders = orders;
        this.times.order = orders.length > 1 ? 'open' : DATE_ORDERS.find((order) => order === orders[0]);
        return bytes;
      }
      const wanted = 2 * bytes.length;
      let size = this.putInBuffer(bytes, 0);
      while (size < wanted && !this.isEnded) {
        const chunk = yield* this.input.read();
        this.isEnded = !chunk;
        if (chunk) size = this.putInBuffer(chunk, size);
      }
      bytes = this.buffer.subarray(0, size);
    }
  }

  /** Every window reuses one buffer, since making and collecting a new one took a tenth of the time of a large file. */
  private putInBuffer(chunk: Uint8Array, position: number): number {
    const end = position + chunk.length;
    if (end > this.buffer.length) {
      const larger = new Uint8Array(end + position + FIRST_BYTES);
      larger.set(this.buffer.subarray(0, position));
      this.buffer = larger;
    }
    this.buffer.set(chunk, position);
    return end;
  }

  private begin(start: Uint8Array): void {
    const { reading } = this;
    this.format = formatOf(reading, start);
    this.fields = fieldsOf(reading, this.format, this.source);
    this.rows = this.fields.rows;
    if (this.fields.names.value.length === 0 && !reading.raw) this.missedExport = exporterOf(start);
    const { rows } = this;
    if (this.format === 'records') this.parser = { parse: parseJsonLine };
    if (this.format !== 'lines') return;
    const complaint = `was skipped for having no '${reading.keySeparator}'`;
    this.parser = reading.linesAreKeys
      ? LINES_AS_KEYS
      : new KeyedLines(reading, (line) => line.length > 0 && rows.skip('separator', complaint));
  }

  private takeWholeInput(): boolean {
    const { record, reading, rows } = this;
    if (rows.whole.isNull) return false;
    record.key.cover(reading.key === undefined ? null : utf8(reading.key));
    record.value.cover(rows.whole.bytes);
    rows.whole.length = -1;
    return this.weigh();
  }

  private takeLine(parser: LineParser): boolean {
    try {
      return parser.parse(this.rows.whole, this.record) && this.weigh();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.rows.skip(error.message.split(':', 1)[0]!, `was skipped: ${error.message}`);
      return false;
    }
  }

  private weigh(): true {
    const { key, value } = this.record;
    this.hasTimes ??= false;
    this.bytes = Math.max(key.length, 0) + Math.max(value.length, 0);
    return true;
  }

  private takeFields({ cells, names }: Fields): boolean {
    const { rows, record } = this;
    const time = cells.time[0];
    // An export that was printed without times has none in its first record.
    if (this.hasTimes ?? (time && (!time.isNull || this.reading.timeField !== undefined))) {
      this.timeMs = this.times.read(time!);
      if (this.times.doubt) throw this.doubtfulTime(time!);
      if (this.times.needsOrder) throw this.unorderedDate(time!);
      if (Number.isNaN(this.timeMs))
        return this.refuse('time', time!, `a time such as ${TIME_EXAMPLES[this.times.order ?? 'open']}`);
      this.hasTimes = true;
    }
    this.pick(record.key, cells.key, this.joiners.key);
    this.pick(record.value, cells.value.length > 0 ? cells.value : undefined, this.joiners.value);
    // An empty cell is an empty value. Only JSON and the console consumer can write a tombstone.
    if (record.value.isNull && this.format === 'csv') record.value.cover(NO_BYTES);
    this.weigh();
    const records = cells.records[0];
    const bytes = cells.bytes[0];
    if (records) {
      this.weight = countOf(records);
      if (Number.isNaN(this.weight)) return this.refuse('records', records, 'a whole number such as 1234');
    }
    if (bytes || records) this.bytes = bytes ? countOf(bytes) : 0;
    if (Number.isNaN(this.bytes)) return this.refuse('bytes', bytes!, 'a whole number such as 1234');
    if (cells.partition[0]) this.takePartition(cells.partition[0]);
    if (record.key.isNull && cells.key.length > 0 && names.headers.length === 0)
      rows.remark('keyless', `was counted as having no key, since '${names.key.join("' and '")}' is empty or absent`);
    return true;
  }

  private takePartition(cell: Span): void {
    const partition = countOf(cell);
    this.partition = partition < LIMITS.partitionsPerTopic ? partition : -1;
    if (this.partition >= (this.partitionCount ?? 0)) this.partitionCount = partition + 1;
    else if (this.partition < 0 && !cell.isNull)
      this.rows.remark(
        'partition',
        `has ${shown(cell)} as its partition, where only 0 to ${LIMITS.partitionsPerTopic - 1} can be simulated`,
      );
  }

  /** Without `cells`, the whole row is taken. */
  private pick(into: Span, cells: readonly Span[] | undefined, joiner: Joiner): void {
    const only = cells ? cells[0] : this.rows.whole;
    if (cells && cells.length > 1) joiner.join(into, cells, this.joint);
    else if (only) into.point(only, only.start, only.length);
  }

  private refuse(role: Role, cell: Span, expected: string): false {
    const [name] = this.fields!.names[role];
    this.rows.skip(role, `has ${shown(cell)} in '${name}' where ${expected} was expected, and was skipped`);
    return false;
  }

  /** The first time sets the unit of all the others, so skipping its line would only hide the doubt. */
  private doubtfulTime(cell: Span): UserError {
    return new UserError(
      `${this.source}: line ${this.rows.line} has ${shown(cell)} in '${this.names!.time[0]}', which may be ${this.times.doubt} or a reading of a clock. Write times like 2026-01-31 12:00:00, count milliseconds from 0, or give a rate in their place.`,
    );
  }

  private unorderedDate(cell: Span): UserError {
    const present = { line: this.rows.line, text: cell.toText(40)! };
    return new UserError(`${this.source}: ${this.dateSurvey!.doubt(this.names!.time[0]!, present)}`);
  }

  private splitHotKey(): void {
    const { hotKeys, record, joiners } = this;
    const { key } = record;
    const hot = hotKeys.find(key);
    if (hot < 0) return;
    const { salt } = this.reading;
    const { length } = key;
    if (salt) joiners.split.join(key, [key, Span.of(utf8(`#${hotKeys.values[hot]!++ % salt}`))], NO_BYTES);
    else joiners.split.join(key, [key, ...this.fields!.cells.splitBy], this.joint);
    if (this.fields!.cells.bytes.length === 0) this.bytes += key.length - length;
  }
}

/** Shows each record to `take`, and runs `pause` after each window. It throws if the input has no record at all. */
export function* readEvery(reader: WorkloadReader, take: () => void, pause: () => Task): Task {
  let hasRecords = false;
  // A plain function, since engines optimise those better than generators.
  function readWindow(): void {
    while (reader.next()) {
      hasRecords = true;
      take();
    }
  }
  while (yield* reader.fill()) {
    readWindow();
    yield* pause();
  }
  const reason = reader.rows.chiefNote;
  if (!hasRecords) throw new UserError(`${reader.source} has no records${reason ? `: ${reason}` : ''}.`);
}
