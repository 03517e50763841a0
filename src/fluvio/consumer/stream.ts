// Follows crates/fluvio/src/offset.rs, for where a stream starts.
import { type BatchPrinter, LogReader, type RecordPrinter } from '../../cluster/print-records';
import type { Output } from '../../shell/streams';
import { directly, type Task } from '../../sim/task';
import type { FluvioCluster } from '../cluster';
import type { FluvioPartition } from '../server/partition';
import type { NamedConsumer } from './named-consumer';
import { findSaved } from './saved-offsets';

export interface StreamOptions {
  beginning: boolean;
  head?: number;
  start?: number;
  tail?: number;
  isolation: string;
  stopsAtEnd?: boolean;
}

/** Reads one partition for a consumer. */
export class Stream {
  reader: Pick<LogReader, 'offset' | 'print'>;
  hasFailed = false;
  /** `-d` stops at the HW that the partition had when the stream opened. */
  readonly openingHw: number;

  constructor(
    cluster: FluvioCluster,
    readonly partition: FluvioPartition,
    private readonly options: StreamOptions,
    private readonly consumer: NamedConsumer | undefined,
  ) {
    const { hw, log } = partition.lastLeader;
    const { beginning, head, start, tail } = options;
    const saved = consumer && findSaved(cluster, consumer.group, partition);
    const resumed = saved && saved.offset + 1;
    const relative =
      beginning || head !== undefined ? (resumed ?? log.startOffset) + (head ?? 0) : (resumed ?? hw) - (tail ?? 0);
    this.reader = new LogReader(start ?? Math.max(log.startOffset, Math.min(relative, hw)), cluster.world.scheduler);
    this.openingHw = hw;
    consumer?.open(partition, this.reader.offset);
  }

  get limit(): number {
    const leader = this.partition.liveLeader;
    return leader ? (this.options.isolation === 'read_committed' ? leader.hw : leader.leo) : 0;
  }

  get isFinished(): boolean {
    return (
      this.hasFailed ||
      this.partition.topic.isDeleted ||
      (this.options.stopsAtEnd === true && this.reader.offset >= this.openingHw)
    );
  }

  get hasRecords(): boolean {
    return !this.isFinished && this.reader.offset < this.limit;
  }

  /** Prints what there is to read. It returns false if the printer stopped it. */
  *print(printer: RecordPrinter, output: Output, limit = this.limit, printBatch?: BatchPrinter): Task<boolean> {
    const { partition, reader, consumer } = this;
    const { log } = partition.lastLeader;
    if (reader.offset < log.startOffset) consumer?.passOver(partition, log.startOffset);
    try {
      return yield* directly(reader.print(log, limit, printer, output, printBatch));
    } finally {
      consumer?.noteProcessed(partition, reader.offset);
    }
  }
}
