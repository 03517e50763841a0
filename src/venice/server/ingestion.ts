// One version in one region: its leaders, its version topic and its followers. Follows
// LeaderFollowerStoreIngestionTask.java and ActiveActiveStoreIngestionTask.java.
import type { Batch } from '../../cluster/batch';
import type { Entry } from '../../cluster/log';
import { LINK_MS } from '../../cluster/network';
import type { Producer } from '../../cluster/producer';
import type { KafkaPartition } from '../../kafka/server/partition';
import type { KafkaTopic } from '../../kafka/server/topic';
import { breathe, type Task } from '../../sim/task';
import { withCommas } from '../../sim/words';
import type { RecordCursor } from '../../wire/record';
import { Span } from '../../wire/span';
import { readEnvelope, storedPayload, timeOf } from '../envelope';
import { ruleFor, type Stored } from '../merge';
import { MAX_PAYLOAD_BYTES } from '../producer/write-encoder';
import { isHeartbeat, SegmentWriter } from '../segment-writer';
import { History } from './history';
import type { Region } from './region';
import { Tail } from './tail';
import type { Version } from './version';

const MAX_HISTORY_BYTES = 512 * 2 ** 20;

/** Between slices the host can draw a frame. A merge costs by the size of the value. */
const SLICE_BYTES = 2 ** 18;

interface Source {
  region: Region;
  tail: Tail;
}

/** How far one partition's replicas are. The followers keep step with each other. */
export interface Replicas {
  sources: Source[];
  leader: Tail;
  followers: Tail;
}

export class RegionIngestion {
  readonly history = new History();
  readonly partitions: Replicas[];
  /** Why the leaders gave up, if they did. */
  failure: string | undefined;
  private readonly segments: SegmentWriter;
  private readonly key = new Span();

  constructor(
    private readonly version: Version,
    readonly region: Region,
    readonly topic: KafkaTopic,
  ) {
    this.segments = new SegmentWriter(topic.cluster.world, `venice-server-${region.id}`);
    const after = (delayMs: () => number) => () => (region.isUp ? delayMs() : undefined);
    this.partitions = topic.partitions.map((partition) => ({
      sources: [],
      // A leader stores a value only once the version topic has acknowledged it.
      leader: new Tail(
        partition,
        0,
        after(() => LINK_MS),
      ),
      followers: new Tail(
        partition,
        0,
        after(() => 2 * LINK_MS + region.ingestion.followerDelayMs),
      ),
    }));
  }

  get tails(): Tail[] {
    return this.partitions.flatMap(({ sources, leader, followers }) => [
      ...sources.map(({ tail }) => tail),
      leader,
      followers,
    ]);
  }

  /** Makes the leaders read a region's real-time topic, from `timestamp` on. */
  subscribe(from: Region, realTime: KafkaTopic, timestamp: number, afterRead: () => void): void {
    for (const partition of realTime.partitions) {
      const { log } = partition.lastLeader;
      const offset = log.entries.find(({ maxTimestamp }) => maxTimestamp >= timestamp)?.baseOffset ?? log.endOffset;
      const latestBatches = new WeakMap<Producer, Batch>();
      const read = (entry: Entry): Task => this.ingest(entry, partition, from, latestBatches);
      const tail = new Tail(partition, offset, () => this.delayFrom(from), read, afterRead);
      this.partitions[partition.index]!.sources.push({ region: from, tail });
    }
  }

  /** What a replica would answer. Replica 0 is the leader. */
  read(key: number, replica: number): Stored | undefined {
    const { leader, followers } = this.partitions[this.version.keys.partitionOf(key)]!;
    return this.history.read(key, (replica === 0 ? leader : followers).offset);
  }

  private delayFrom(source: Region): number | undefined {
    const { region } = this;
    const isLinked = source === region ? region.isUp : source.reaches(region);
    if (!isLinked || region.ingestion.isPaused || this.failure) return undefined;
    const crossingMs = source === region ? 0 : LINK_MS + Math.max(source.delayMs, region.delayMs);
    return LINK_MS + crossingMs + region.ingestion.delayMs;
  }

  private *ingest(
    entry: Entry,
    partition: KafkaPartition,
    from: Region,
    latestBatches: WeakMap<Producer, Batch>,
  ): Task {
    const { origin } = entry;
    // A retry can store a batch twice. Venice knows the copy by its sequence numbers.
    if (latestBatches.get(origin.producer) === origin) return;
    latestBatches.set(origin.producer, origin);
    const record = entry.packed.cursor();
    for (let workBytes = 0; !this.failure && record.next(); ) {
      workBytes += this.apply(record, partition.index, from, entry.baseOffset + record.offsetDelta);
      if (workBytes < SLICE_BYTES) continue;
      workBytes = 0;
      yield* breathe();
    }
    this.version.store.writer.commit();
  }

  /** Gives the bytes that it had to handle. */
  private apply(record: RecordCursor, partition: number, from: Region, offset: number): number {
    const { history, key, segments, topic, version } = this;
    const { store, keys } = version;
    const envelope = readEnvelope(record.value.toBytes());
    const { content: write, timestamp, logicalTime } = envelope;
    if (typeof write === 'string') {
      if (isHeartbeat(envelope)) store.writer.write(topic, [segments.heartbeat(partition)]);
      return 0;
    }
    // The first byte tells the kind of record.
    key.point(record.key, record.key.start + 1, record.key.length - 1);
    const number = keys.add(key, partition);
    const old = history.read(number);
    const rule = ruleFor(version.settings.isActiveActive, store.settings.hasWriteCompute);
    const { stored } = store.resolver.resolve(rule, old, write, { time: timeOf(envelope), region: from.id });
    let position = 0;
    if (stored) {
      if (!this.hasRoomFor(key.length + (stored.value?.length ?? 0) + stored.metadata.length)) return 0;
      const upstream = { region: from.id, offset, timestamp };
      const message = {
        key: key.toBytes(),
        payload: storedPayload(stored),
        timestamp: store.writer.scheduler.timestamp,
        logicalTime,
        upstream,
      };
      position = store.writer.write(topic, segments.recordsOf(partition, message));
    }
    history.record(number, { region: from.id, offset, rule, stored, position });
    return record.value.length + (old?.value?.length ?? 0);
  }

  private hasRoomFor(bytes: number): boolean {
    if (bytes > MAX_PAYLOAD_BYTES) {
      this.giveUp(
        `a merged record has ${withCommas(bytes)} bytes, and without chunking the limit is ${withCommas(MAX_PAYLOAD_BYTES)}`,
      );
    } else if (this.history.sizeBytes + bytes > MAX_HISTORY_BYTES) {
      this.giveUp(`its values come to more than Partition Lab's limit of ${MAX_HISTORY_BYTES / 2 ** 20} MiB`);
    }
    return this.failure === undefined;
  }

  private giveUp(why: string): void {
    this.failure = `Ingestion of ${this.version.name} has stopped in ${this.region.name}: ${why}.`;
    this.topic.cluster.tell('trouble', this.failure);
  }
}
