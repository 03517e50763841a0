import type { Batch } from '../../cluster/batch';
import type { Cluster } from '../../cluster/cluster';
import { type OutgoingRecord, type PartitionerState, Producer } from '../../cluster/producer';
import { KAFKA_FORMAT, seal } from '../../kafka/batch-format';
import type { KafkaPartition } from '../../kafka/server/partition';
import type { KafkaTopic } from '../../kafka/server/topic';
import { NO_PRODUCER } from '../../wire/batch-header';
import { zlibGzip } from '../../wire/codecs/gzip-zlib';
import { bodySize, contentSize } from '../../wire/record';
import { isControl } from '../envelope';

export const GZIP = zlibGzip(-1);

/** Before compression. It keeps a batch of merged values far below the broker's limit. */
const BATCH_BYTES = 2 ** 17;

/** How a store's controller and leaders write to their own region's broker: at once, and without fail. */
export class ServerWriter extends Producer {
  readonly partitionerState: PartitionerState = { rule: 'as the source' };
  private topic: KafkaTopic | undefined;
  private open: Batch | undefined;

  constructor(cluster: Cluster, topicName: string) {
    super(cluster, topicName, KAFKA_FORMAT, GZIP, 0, BATCH_BYTES);
  }

  /** Gives the offset that follows the last record. They stay in a batch until `commit`. */
  write(topic: KafkaTopic, records: Iterable<OutgoingRecord>): number {
    if (topic !== this.topic) this.commit();
    this.topic = topic;
    for (const record of records) this.send(record);
    return this.open ? this.open.partition.lastLeader.leo + this.open.count : 0;
  }

  send(record: OutgoingRecord): undefined {
    const partition = this.topic!.partitions[record.partition]!;
    if (this.open?.partition !== partition || this.open.plainBytes >= BATCH_BYTES) this.commit();
    this.open ??= this.newBatch(partition, partition.lastLeader.leo, this.scheduler.timestamp);
    this.append(
      this.open,
      record,
      bodySize(contentSize(record, 'length'), 0, this.open.count),
      this.open.baseTimestamp,
    );
    if (isControl(record)) this.open.controlCount++;
  }

  commit(): void {
    const batch = this.open;
    if (!batch) return;
    this.open = undefined;
    this.pack(batch);
    const { baseTimestamp, maxTimestamp, count } = batch;
    const header = { attributes: 0, lastOffsetDelta: count - 1, baseTimestamp, maxTimestamp, ...NO_PRODUCER };
    batch.sentAt = this.scheduler.now;
    this.acknowledge(batch, (batch.partition as KafkaPartition).append(batch, seal(batch.packed!, header)).baseOffset);
  }

  protected wakeAll(): void {}

  protected afterClusterChange(): void {}
}
