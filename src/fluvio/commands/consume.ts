// Follows crates/fluvio-cli/src/client/consume/mod.rs. The real order across partitions is undefined; ours is by number.

import type { BatchPrinter, RecordPrinter } from '../../cluster/print-records';
import { Worker } from '../../cluster/worker';
import { type Call, command } from '../../shell/command';
import { flag, oneOf, option, repeated, TEXT, unmodelled } from '../../shell/options';
import { note } from '../../shell/process';
import { type Output, printLine, printLines } from '../../shell/streams';
import { isUtf8 } from '../../shell/text-input';
import { fromHost, Interrupted, Killed, type Task, until } from '../../sim/task';
import { total } from '../../sim/total';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { textOf, utf8 } from '../../wire/bytes';
import { fluvioOf } from '../cluster';
import { NamedConsumer } from '../consumer/named-consumer';
import { Stream } from '../consumer/stream';
import { ISOLATION, inAnyCase, U32 } from '../producer/settings';
import { pipelineFor } from '../smartmodules';
import { SpuError } from '../smartmodules/module';
import { SMARTMODULE_OPTIONS } from '../smartmodules/options';
import type { Pipeline } from '../smartmodules/pipeline';
import { FullTable } from './full-table';
import { asRustReports } from './missing-file';
import { batchFormat, OUTPUT_TYPES, recordFormat } from './record-format';

const OPTIONS = {
  partitions: repeated('-p, --partition <integer>', U32, {
    help: 'Read only this partition. It can be repeated',
    conflicts: ['all'],
  }),
  ...unmodelled('-m, --mirror <MIRROR>'),
  all: flag('-A, --all-partitions', { help: 'Read every partition, as is the default' }),
  stopsAtEnd: flag('-d, --disable-continuous', { help: 'Stop at HW, even if the log holds more' }),
  noProgress: flag('--disable-progressbar', { help: 'Show no spinner, as is always so here' }),
  showsKey: flag('-k, --key-value', { help: 'Print each record as [key] value' }),
  template: option('-F, --format <FORMAT>', TEXT, {
    help: 'A template with {{key}}, {{value}}, {{offset}}, {{partition}} and {{time}}',
    conflicts: ['output'],
  }),
  tableFormat: option('--table-format <TABLE_FORMAT>', TEXT, { help: 'The stored columns for --output full-table' }),
  beginning: flag('-B, --beginning', {
    help: 'Start at the beginning of the log',
    conflicts: ['head', 'tail', 'start'],
  }),
  head: option('-H, --head <integer>', U32, {
    help: 'Start this many records after the beginning',
    conflicts: ['tail', 'start'],
  }),
  tail: option('-T, --tail <integer>', U32, {
    help: 'Start this many records before the end',
    conflicts: ['start'],
  }),
  start: option('--start <integer>', U32, { help: 'Start at this offset' }),
  end: option('--end <integer>', U32, { help: 'Stop after this offset' }),
  fetchBytes: option('-b, --maxbytes <integer>', U32, { help: 'The most bytes that one fetch brings' }),
  isolation: option('--isolation <ISOLATION>', ISOLATION, {
    help: 'Read up to HW (read_committed) or up to LEO',
    default: 'read_uncommitted',
  }),
  suppressUnknown: flag('--suppress-unknown', { help: 'Leave out records that do not fit the output type' }),
  output: option('-O, --output <type>', inAnyCase(oneOf(OUTPUT_TYPES)), { help: 'How to print values' }),
  ...SMARTMODULE_OPTIONS,
  truncates: flag('--truncate', { help: 'Cut each value at 80 characters', conflicts: ['output', 'template'] }),
  consumer: option('-c, --consumer <CONSUMER>', TEXT, { help: 'Save offsets under this name, and carry on from them' }),
};

const DEFAULT_FETCH_BYTES = 1_048_588;
const FLUSH_PERIOD_MS = 2000;

type ConsumeCall = Call<typeof OPTIONS>;

function announcement(topic: string, { options: { beginning, head, start, tail, end } }: ConsumeCall): string {
  const parts = [
    `Consuming records from '${topic}'`,
    beginning && 'starting from the beginning of log',
    head !== undefined && `starting ${head} from the beginning of log`,
    start !== undefined && `starting at offset ${start}`,
    tail !== undefined && `starting ${tail} from the end of log`,
    end !== undefined && `until offset ${end} (inclusive)`,
  ];
  return `\x1b[1m${parts.filter(Boolean).join(' ')}\x1b[0m`;
}

/** The real tool prints Rust strings, so bytes that are not UTF-8 come out as U+FFFD. */
const asUtf8 = (bytes: Uint8Array): Uint8Array => (isUtf8(bytes) ? bytes : utf8(textOf(bytes)));

const asText = (output: Output): Output => ({
  isTerminal: output.isTerminal,
  write: (bytes) => output.write(asUtf8(bytes)),
  copy: output.copy && ((bytes) => output.copy!(asUtf8(bytes))),
  drain: output.drain?.bind(output),
});

function fullTableOf(call: ConsumeCall): FullTable | undefined {
  const { tableFormat: name, output } = call.options;
  if (output !== 'full-table') return undefined;
  note(call, 'the real table takes over a terminal, and fails without one. Here it is printed again when it changes');
  return new FullTable(name === undefined ? [] : fluvioOf(call).tableFormats.get(name));
}

function* follow(streams: readonly Stream[], pipeline: Pipeline | undefined, call: ConsumeCall, worker?: Worker): Task {
  const { end = Infinity, fetchBytes = DEFAULT_FETCH_BYTES, stopsAtEnd } = call.options;
  const format = recordFormat(call.options);
  const formatBatch = batchFormat(call.options);
  const printBatch: BatchPrinter | undefined =
    formatBatch && ((entry, text) => entry.nextOffset <= end && !worker?.isPaced && formatBatch(entry, text));
  const table = fullTableOf(call);
  const stdout = asText(call.stdout);
  const remarks = new Set<string>();
  function remarkOnce(remark: string): void {
    if (!remarks.has(remark)) for (const line of remark.split(/\n+/)) note(call, line);
    remarks.add(remark);
  }
  function giveUp(stream: Stream, error: unknown): void {
    if (!(error instanceof SpuError)) throw error;
    stream.hasFailed = true;
    remarkOnce(`the stream ended with an error that the real consumer hides: ${error.message.trimEnd()}`);
  }
  if (pipeline) {
    const { TransformedReader } = yield* fromHost(import('../smartmodules/stream'));
    for (const stream of streams) {
      const reader = new TransformedReader(
        stream.reader.offset,
        stream.partition,
        pipeline,
        { fetchBytes, stopsAtEnd },
        remarkOnce,
      );
      stream.reader = reader;
      try {
        yield* reader.open();
      } catch (error) {
        giveUp(stream, error);
      }
    }
  }
  const hasBacklogs = streams.filter((stream) => stream.hasRecords).length > 1;
  if (hasBacklogs && call.stdout.isTerminal)
    note(
      call,
      'the partitions are read by number here. The real consumer mixes them, and keeps only the order within each.',
    );
  const isOver = (): boolean => streams.every((stream) => stream.isFinished);
  let isPastEnd = false;
  while (!isOver()) {
    for (const stream of streams) {
      yield* worker?.untilFree() ?? [];
      if (!stream.hasRecords) continue;
      const { partition } = stream;
      const printer: RecordPrinter = (stored, text) => {
        format(stored, partition.index, text);
        table?.add(stored.record.value);
        isPastEnd = stored.offset >= end;
        return (worker?.takeTime() ?? true) && !isPastEnd;
      };
      try {
        yield* stream.print(printer, stdout, stream.limit, printBatch);
        if (table) printLines(stdout, table.takeLines());
        if (isPastEnd) return printLine(call.stderr, 'End-offset has been reached; exiting');
      } catch (error) {
        giveUp(stream, error);
      }
    }
    yield* until(fluvioOf(call).logsChanged, () => isOver() || streams.some((stream) => stream.hasRecords));
  }
}

function namedConsumerOf(call: ConsumeCall): NamedConsumer | undefined {
  const { consumer: name } = call.options;
  if (name === undefined) return undefined;
  return new NamedConsumer(fluvioOf(call), new Worker(call), {
    group: name,
    name,
    commitMode: 'auto',
    flushPeriodMs: FLUSH_PERIOD_MS,
  });
}

export const consume = command({
  summary: 'Read messages from a topic/partition',
  operands: [{ name: 'topic', help: 'The topic to read' }],
  options: OPTIONS,
  *run(call) {
    const { options, stdout, stderr } = call;
    const cluster = fluvioOf(call);
    const { start = 0, end = Infinity } = options;
    const pipeline = yield* asRustReports(pipelineFor(cluster, options), call);
    yield* cluster.connect();
    if (options.tableFormat !== undefined && !cluster.tableFormats.has(options.tableFormat))
      throw new UserError(`TableFormat not found: ${options.tableFormat}`);
    const topic = cluster.topic(call.operands[0]!);
    if (end < start) {
      printLine(stderr, 'Argument end-offset must be greater than or equal to specified start offset');
      throw new UserError(`Fluvio client error: End offset: ${end} cannot be less than starting offset: ${start}`);
    }
    const partitions = (options.partitions.length > 0 ? options.partitions : [...topic.partitions.keys()]).map(
      (index) => {
        const partition = topic.partitions[index];
        if (!partition) throw new UserError(`Partition not found: ${topic.name}-${index}`);
        return partition;
      },
    );
    const consumer = namedConsumerOf(call);
    const streams = partitions.map((partition) => new Stream(cluster, partition, options, consumer));
    const { fetchBytes = Infinity } = options;
    if (streams.some(({ partition }) => partition.lastLeader.log.logBytes > fetchBytes))
      note(call, 'the real consumer can stall or skip records where --maxbytes cuts a batch. Here each comes whole');
    if (stdout.isTerminal) printLine(stderr, announcement(topic.name, call));
    let isKilled = false;
    try {
      yield* follow(streams, pipeline, call, consumer?.worker);
    } catch (error) {
      isKilled = error instanceof Killed;
      if (!(error instanceof Interrupted)) throw error;
    } finally {
      consumer?.end(isKilled);
    }
    const unread = total(streams, ({ limit, reader, isFinished }) =>
      isFinished ? Math.max(0, limit - reader.offset) : 0,
    );
    if (
      options.stopsAtEnd &&
      streams.some(({ partition }) => partition.lastLeader.hw < partition.lastLeader.leo) &&
      unread > 0
    )
      note(
        call,
        `-d stops at HW, so it left out ${counted(unread, 'record')} that not every replica has. Without -d they are printed`,
      );
    if (!options.stopsAtEnd) printLine(stderr, 'Consumer stream has closed');
  },
});
