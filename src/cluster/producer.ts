import { objectList } from '../sim/object-list';
import type { Scheduler } from '../sim/scheduler';
import { Signal, sleep, type Task, until } from '../sim/task';
import { total } from '../sim/total';
import { UserError } from '../sim/user-error';
import { counted } from '../sim/words';
import type { Codec } from '../wire/codecs/codec';
import { type BatchFormat, beginRecords, PackedBatch } from '../wire/packed-batch';
import { framedSize, RecordFields, writeRecord } from '../wire/record';
import type { Span } from '../wire/span';
import type { ByteWriter } from '../wire/writer';
import { Batch, Draft, type SendReason } from './batch';
import type { Cluster } from './cluster';
import { LINK_MS } from './network';
import type { Partition, Topic } from './topic';
import type { Transactions } from './transactions';

export const UNSET = -1;

/** What a key or value stands for, to a serializer: part of a typed line, a string, other JSON, or finished bytes. */
export type InputForm = 'line' | 'string' | 'json' | 'bytes';

/** What an application hands to its producer. One instance serves record after record. */
export class OutgoingRecord extends RecordFields {
  /** One instance is kept alive, because V8 drops the compiled send loop when the last one is collected. */
  protected static readonly keptAlive = new OutgoingRecord();
  /** Without a topic, the record goes to the producer's own. Only Kafka's producer can serve others. */
  topic: string | undefined;
  partition = UNSET;
  timestamp = UNSET;
  keyForm: InputForm = 'line';
  valueForm: InputForm = 'line';
}

/** One partition's batches that wait to be sent, oldest first. */
export class BatchQueue<Part extends Partition = Partition, Item extends Batch = Batch> {
  readonly waiting: Item[] = objectList();
  /** The newest batch, while it takes records. */
  open: Item | undefined;
  /** How many records the batches before `open` have held. */
  sendCount = 0;

  constructor(readonly partition: Part) {}
}

/** How a client library places a record that has no key to hash. */
export type KeylessRule =
  | 'sticky'
  | 'sticky by time'
  | 'random'
  | 'round-robin'
  | 'round-robin, twice for a new batch'
  | 'round-robin from a random start'
  | 'as an empty key';

/** What the partitioner would do with the next record that has no key. */
export interface PartitionerState {
  /** `custom` is the user's own partitioner. */
  rule: KeylessRule | 'custom';
  partition?: number;
  /** Kafka's sticky partitioner moves on once this many bytes have gone to one partition. */
  gauge?: { bytes: number; limit: number };
  /** Round-robin's counter, and the partitions that take turns. */
  turns?: { next: number; among: readonly number[] };
  /** The count that the producer places records by. It trails the topic's until the producer refreshes its metadata. */
  partitionCount?: number;
}

const REASONS: Record<SendReason, string> = {
  full: 'it is full',
  linger: 'its linger ran out',
  flush: 'the producer was flushed',
  memory: 'the buffer is full',
  along: 'a request was going to that broker anyway',
};

/** Counts one more simulated producer, and refuses it past the limit. */
export function admitProducer({ world }: Cluster): void {
  if (world.nextNumber('producer') >= world.limits.producers)
    throw new UserError(
      `Partition Lab's limit is ${world.limits.producers} producers in a scenario. Give each more records.`,
    );
}

/** The part of a client library that both systems share: batches, their bytes and their fate. */
export abstract class Producer {
  readonly unfinished = new Set<Batch>();
  readonly changed = new Signal();
  /** The batch that the last record joined, unless it was refused. */
  lastBatch: Batch | undefined;
  /** Whether the application named the last record's partition, and how many partitions the producer knew of then. */
  readonly lastChoice = { isNamed: false, partitionCount: 0 };
  /** Counts the producers of one topic, from 1. */
  readonly serial: number;
  readonly startedAt: number;
  /** Only a real program's producer has this. Nothing is known of its partitioner, its linger or its batch size. */
  declare readonly clientId?: string;
  /** Tells observers where the records of `lab copy` come from. */
  declare copies?: { topic: string; group: string };
  failedRecords = 0;
  /** Is told of a record that never joined a batch. It runs inside `send`, so it may throw. */
  onRefusal: (error: string, record: OutgoingRecord) => void = () => {};
  /** Is told of each batch that was acknowledged or failed. */
  onResult: (batch: Batch) => void = () => {};
  isClosed = false;
  /** A producer that has these takes records only inside a transaction. */
  transactions: Transactions | undefined;
  /** A client that keeps more about each batch names its own classes here. */
  protected readonly BatchClass = Batch;
  protected readonly DraftClass = Draft;
  private flushCount = 0;
  private lastArrival = 0;
  private readonly spareWriters: ByteWriter[] = objectList();
  private seenTopic: Topic | undefined;
  private readonly react = (): void => {
    if (!this.hasOutlivedTopic) this.seenTopic = this.cluster.topics.get(this.topicName);
    this.afterClusterChange();
  };

  constructor(
    readonly cluster: Cluster,
    readonly topicName: string,
    readonly format: BatchFormat,
    readonly codec: Codec,
    readonly lingerMs: number,
    readonly batchBytes: number,
  ) {
    this.seenTopic = cluster.topics.get(topicName);
    this.serial = cluster.world.nextNumber(`${cluster.system} producer of ${topicName}`) + 1;
    this.startedAt = this.scheduler.now;
    cluster.producers.add(this);
    cluster.changed.listeners.add(this.react);
  }

  /** Takes the record at once, or returns the task that waits for room and then takes it. */
  abstract send(record: OutgoingRecord): Task | undefined;
  abstract get partitionerState(): PartitionerState;
  /** Makes the sender look at its queues. */
  protected abstract wakeAll(): void;
  protected abstract afterClusterChange(): void;

  /** Where this client's hash puts a key among so many partitions. Null if the key does not decide. */
  partitionOfKey(_key: Span, _partitionCount: number): number | null {
    return null;
  }

  /** How much of its size limit an open batch has used, in bytes as this client counts them. */
  countedBytes(batch: Batch): number {
    return batch.plainBytes;
  }

  /** Sends everything now, and waits for each batch to succeed or fail. */
  *flush(): Task {
    this.flushCount++;
    this.wakeAll();
    try {
      yield* this.awaitAll();
      // A batch that asked for no answer may still be on the wire, and closing a socket waits for it.
      if (this.scheduler.now < this.lastArrival) yield* sleep(this.lastArrival - this.scheduler.now);
    } finally {
      this.flushCount--;
    }
  }

  *awaitAll(): Task {
    yield* until(this.changed, () => this.unfinished.size === 0);
  }

  *awaitLast(): Task {
    const batch = this.lastBatch;
    yield* until(this.changed, () => !batch?.isPending);
  }

  /** Ends the producer as its process would. It abandons the records that have no answer, and returns their number. */
  close(): number {
    const unanswered = total(this.unfinished, ({ count }) => count);
    this.isClosed = true;
    for (const batch of this.unfinished) {
      this.pack(batch);
      batch.lastTrouble = batch.partition.logEvent(
        'trouble',
        () => `The producer exits with a batch of ${counted(batch.count, 'record')} unanswered.`,
      );
      this.conclude(batch, 'abandoned');
    }
    // The producer's batches keep it alive, so it lets go of its buffers.
    this.spareWriters.length = 0;
    this.cluster.producers.delete(this);
    this.cluster.changed.listeners.delete(this.react);
    this.wakeAll();
    return unanswered;
  }

  /** Whether the producer's topic was deleted while it ran, even if another has taken the name since. */
  get hasOutlivedTopic(): boolean {
    return this.seenTopic?.isDeleted ?? false;
  }

  get isFlushing(): boolean {
    return this.flushCount > 0;
  }

  get scheduler(): Scheduler {
    return this.cluster.world.scheduler;
  }

  protected newBatch(
    partition: Partition,
    firstSendNumber: number,
    timestamp: number,
    openedAt = this.scheduler.now,
  ): Batch {
    const draft = new this.DraftClass(timestamp, beginRecords(this.spareWriters.pop()));
    const batch = new this.BatchClass(
      this.cluster.world.nextNumber('batch'),
      this,
      partition,
      firstSendNumber,
      openedAt,
      draft,
    );
    partition.batches.push(batch);
    this.unfinished.add(batch);
    return batch;
  }

  protected openBatch<Item extends Batch>(
    queue: BatchQueue<Partition, Item>,
    timestamp: number,
    partitioner = this.partitionerState,
  ): Item {
    queue.open = this.newBatch(queue.partition, queue.sendCount, timestamp) as Item;
    queue.open.notePartitioner(partitioner, this.lastBatch);
    queue.waiting.push(queue.open);
    return queue.open;
  }

  protected append(batch: Batch, record: RecordFields, body: number, timestamp: number): void {
    const draft = batch.draft!;
    writeRecord(draft.writer!, record, this.format.nullKey, body, timestamp - draft.baseTimestamp, batch.count++);
    batch.plainBytes += framedSize(body);
    if (timestamp > draft.maxTimestamp) draft.maxTimestamp = timestamp;
  }

  /** Closes the queue's open batch, so that it takes no more records. */
  closeBatch(queue: BatchQueue): void {
    if (!queue.open) return;
    this.pack(queue.open);
    queue.sendCount += queue.open.count;
    queue.open = undefined;
  }

  protected pack(batch: Batch): void {
    const { draft } = batch;
    if (!draft?.writer) return;
    batch.packed = PackedBatch.pack(draft.writer, batch.count, this.codec, this.format, this.cluster.world.slabs);
    this.spareWriters.push(draft.writer);
    draft.writer = undefined;
    batch.closedAt = this.scheduler.now;
  }

  markSent(batch: Batch, reason: SendReason, brokerName: string): void {
    const attempt = ++batch.attempts;
    this.lastArrival = this.scheduler.now + LINK_MS;
    batch.isInFlight = true;
    batch.reason ??= reason;
    batch.sentAt ??= this.scheduler.now;
    if (attempt > 1) batch.retriedAt = this.scheduler.now;
    batch.partition.logEvent('sent', () => {
      const what = `A batch of ${counted(batch.count, 'record')}`;
      return attempt === 1
        ? `${what} leaves for ${brokerName}: ${REASONS[reason]}.`
        : `${what} is sent again, to ${brokerName} (attempt ${attempt}).`;
    });
  }

  acknowledge(batch: Batch, baseOffset: number): void {
    batch.baseOffset = baseOffset;
    batch.error &&= undefined;
    this.conclude(batch, 'acked');
    this.onResult(batch);
    batch.dropDraft();
  }

  fail(batch: Batch, error: string): void {
    batch.error = error;
    batch.lastTrouble = batch.partition.logEvent(
      'trouble',
      () => `A batch of ${counted(batch.count, 'record')} fails: ${error}`,
    );
    this.failedRecords += batch.count;
    this.conclude(batch, 'failed');
    this.onResult(batch);
  }

  protected refuse(topic: Topic | undefined, record: OutgoingRecord, error: string): undefined {
    this.lastBatch = undefined;
    this.failedRecords++;
    if (topic) topic.outcomes.failed++;
    this.cluster.world.journal.add(this.cluster.system, 'trouble', undefined, () => `A record is refused: ${error}`);
    this.onRefusal(error, record);
  }

  protected conclude(batch: Batch, outcome: 'acked' | 'failed' | 'abandoned' | 'split'): void {
    batch.outcome = outcome;
    batch.isInFlight = false;
    batch.finishedAt = this.scheduler.now;
    if (outcome !== 'split') batch.partition.topic.outcomes[outcome] += batch.userCount;
    batch.partition.version++;
    this.unfinished.delete(batch);
    this.changed.notify();
  }
}
