// The Fetch requests that fill a consumer's buffer, and the polls that empty it. Follows Fetcher and FetchCollector.
// A fetch is sent when the buffer is empty, where the real client sends it one poll earlier. It takes no time, and the
// wait that `fetch.min.bytes` asks of the broker is kept here.
import type { Task } from '../../../sim/task';
import { codecNameOf } from '../../batch-format';
import { Errors } from '../../protocol/errors';
import {
  type FetchRequest,
  IsolationLevels,
  NO_OFFSET,
  type PartitionFetchResponse,
  recordBytesIn,
} from '../../protocol/fetch';
import { NO_EPOCH } from '../../protocol/leader-epochs';
import { NO_LEADER } from '../../protocol/metadata';
import { groupByTopic } from '../../protocol/topic-partition';
import type { Transport } from '../../protocol/transport';
import { metadataOf } from '../lookups';
import { BufferedBatch, type PolledPart, type Position } from './position';
import { confirmPosition, type Jump, resetPosition } from './reset';
import type { ConsumerConfig } from './settings';
import { TransactionFilter } from './transaction-filter';

/** The request for one leader. It is kept, because every change to one of its logs makes an idle consumer fetch. */
interface Session extends FetchRequest {
  nodeId: number;
  topics: { topic: string; topicId?: string; partitions: Position[] }[];
  /** The time at which a real client would have begun to send this request again and again. */
  since: number;
  /** The time at which the broker will answer, while it has some records but too few. */
  dueAt: number;
}

interface Report {
  position: Position;
  response: PartitionFetchResponse;
}

export class Fetcher {
  positions: readonly Position[] = [];
  private sessions: Session[] = [];
  /** The positions that have buffered batches, in the order in which polls take from them. */
  private ready: Position[] = [];

  constructor(
    private readonly transport: Transport,
    private readonly config: ConsumerConfig,
    private readonly onJump: (position: Position, jump: Jump) => void,
  ) {}

  /** The time at which a broker's wait for `fetch.min.bytes` ends. */
  get dueAt(): number {
    let dueAt = Infinity;
    for (const session of this.sessions) dueAt = Math.min(dueAt, session.dueAt);
    return dueAt > this.now ? dueAt : Infinity;
  }

  assign(positions: readonly Position[]): void {
    const kept = new Set(positions);
    this.positions = positions;
    this.ready = this.ready.filter((position) => kept.has(position));
    this.findLeaders();
  }

  /** Returns whether a partition has lost its leader, which is what makes a real client refresh its metadata. */
  findLeaders(): boolean {
    const { transport } = this;
    let hasLostLeader = false;
    for (const [topic, positions] of groupByTopic(this.positions)) {
      const { topicId, partitions } = metadataOf(transport, topic);
      for (const position of positions) {
        position.topicId ??= topicId;
        position.isTopicDeleted = position.topicId !== topicId || position.partition >= partitions.length;
        const { leaderId = NO_LEADER, leaderEpoch = NO_EPOCH } = position.isTopicDeleted
          ? {}
          : partitions[position.partition]!;
        const hasMoved = leaderEpoch !== position.currentLeaderEpoch;
        hasLostLeader ||= hasMoved || !transport.isListening(leaderId);
        position.isUnconfirmed ||= hasMoved;
        Object.assign(position, { leaderId, currentLeaderEpoch: leaderEpoch, readableEnd: NO_OFFSET });
      }
    }
    this.openSessions(this.positions);
    return hasLostLeader;
  }

  /** Fills the buffer if it is empty, and moves the positions that are not in their logs. */
  *fetch(): Task {
    const { transport, positions } = this;
    for (const position of positions) {
      if (!position.isUnconfirmed || !transport.isListening(position.leaderId)) continue;
      this.jump(position, confirmPosition(transport, position, this.config));
      position.isUnconfirmed = false;
    }
    if (this.ready.length > 0) this.ready = this.ready.filter(({ buffered }) => buffered.length > 0);
    if (this.ready.length > 0) return;
    const reports: Report[] = [];
    for (const session of this.sessions) this.ask(session, reports);
    if (reports.length === 0) return;
    for (const { position, response } of reports) {
      for (const { bytes } of response.records) {
        const loading = transport.codecs.load(codecNameOf(bytes)!);
        if (loading) yield* loading;
      }
      this.buffer(position, response);
    }
    this.ready = positions.filter(({ buffered }) => buffered.length > 0);
    // A partition that `fetch.max.bytes` left no room for comes first in the next request.
    if (reports.length > this.ready.length && this.ready.length > 0) {
      const order = this.sessions.flatMap(({ topics }) => topics.flatMap(({ partitions }) => partitions));
      this.openSessions(order.sort((a, b) => Math.sign(a.buffered.length) - Math.sign(b.buffered.length)));
    }
  }

  /** Takes up to `max.poll.records` from the buffer, one partition after another. */
  take(): PolledPart[] {
    const parts: PolledPart[] = [];
    for (let left = this.config['max.poll.records']; left > 0 && this.ready.length > 0; ) {
      const position = this.ready[0]!;
      const batch = position.buffered.at(-1)!;
      const { to, count } = batch.measure(position.fetchOffset, left);
      parts.push({ position, batch, to, count });
      left -= count;
      position.fetchOffset = to;
      position.leaderEpoch = batch.leaderEpoch;
      if (to === batch.nextOffset) position.buffered.pop();
      if (position.buffered.length === 0) this.ready.shift();
    }
    return parts;
  }

  private get now(): number {
    return this.transport.world.scheduler.now;
  }

  private openSessions(positions: readonly Position[]): void {
    const maxBytes = this.config['fetch.max.bytes'];
    const isolationLevel = IsolationLevels[this.config['isolation.level']];
    this.sessions = [];
    for (const position of positions) {
      const { topic, topicId, leaderId: nodeId } = position;
      if (!this.transport.isListening(nodeId)) continue;
      let session = this.sessions.find((open) => open.nodeId === nodeId);
      if (!session) {
        session = {
          nodeId,
          maxBytes,
          isolationLevel,
          isIncremental: true,
          topics: [],
          since: this.now,
          dueAt: Infinity,
        };
        this.sessions.push(session);
      }
      const { topics } = session;
      if (topics.at(-1)?.topic !== topic) topics.push({ topic, topicId, partitions: [] });
      topics.at(-1)!.partitions.push(position);
    }
  }

  /** Adds the partitions that have records to read to `reports`, unless the broker would still be waiting for more. */
  private ask(session: Session, reports: Report[]): void {
    const isCommittedOnly = session.isolationLevel === IsolationLevels.read_committed;
    const { responses } = this.transport.ask('Fetch', session, session.nodeId);
    const earlierCount = reports.length;
    let bytes = 0;
    for (let place = 0; place < responses.length; place++) {
      const { partitions } = responses[place]!;
      let next = 0;
      for (const position of session.topics[place]!.partitions) {
        position.readableEnd = position.fetchOffset;
        if (next === partitions.length || partitions[next]!.partitionIndex !== position.partition) continue;
        const response = partitions[next++]!;
        position.readableEnd = isCommittedOnly ? response.lastStableOffset : response.highWatermark;
        if (response.errorCode === Errors.OFFSET_OUT_OF_RANGE)
          this.jump(position, resetPosition(this.transport, position, this.config, this.positions));
        else if (position.fetchOffset < position.readableEnd) {
          reports.push({ position, response });
          bytes += recordBytesIn(response);
        }
      }
    }
    if (reports.length === earlierCount || (bytes > 0 && this.isAnswered(session, bytes))) return;
    const unanswered = reports.splice(earlierCount);
    // Compaction can leave no batch between a position and HW.
    if (bytes === 0) for (const { position } of unanswered) position.seek(position.readableEnd);
  }

  private isAnswered(session: Session, bytes: number): boolean {
    const { now, config } = this;
    const waitMs = config['fetch.max.wait.ms'];
    if (bytes < config['fetch.min.bytes'] && waitMs > 0) {
      session.dueAt = Math.min(session.dueAt, now + waitMs - ((now - session.since) % waitMs));
      if (now < session.dueAt) return false;
    }
    session.since = now;
    session.dueAt = Infinity;
    return true;
  }

  private buffer(position: Position, response: PartitionFetchResponse): void {
    const { codecs } = this.transport;
    const filter = new TransactionFilter(response);
    const batches = response.records.map(
      (batch) => new BufferedBatch(batch, codecs.open(batch.bytes), filter.skips(batch)),
    );
    position.buffered = batches.reverse();
  }

  private jump(position: Position, jump: Jump | undefined): void {
    if (jump) this.onJump(position, jump);
  }
}
