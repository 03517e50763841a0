import { objectList } from '../sim/object-list';
import { Signal } from '../sim/task';
import { total } from '../sim/total';
import { capitalised, counted } from '../sim/words';
import type { PackedBatch } from '../wire/packed-batch';
import type { Batch } from './batch';
import type { Broker } from './broker';
import type { Cluster } from './cluster';
import type { PartitionLedger } from './group-ledger';
import type { Happening, HappeningKind } from './journal';
import type { OffsetHistory } from './lag';
import { type Entry, type Log, recordCountOf, type SegmentRules } from './log';
import { traceAppend, traceCleaning, traceTrouble } from './trace';
import type { Marker } from './transaction-index';

const MARKER_NAMES = { commit: 'a commit marker', abort: 'an abort marker' };

export class Replica {
  /** HW: the first offset that this replica does not know to be committed. */
  hw = 0;

  constructor(
    readonly broker: Broker,
    public log: Log,
  ) {}

  get leo(): number {
    return this.log.endOffset;
  }

  /** LSO: the first offset that may belong to an undecided transaction. A `read_committed` consumer stops there. */
  get lso(): number {
    const { log, hw } = this;
    return log.transactions ? Math.min(hw, Math.max(log.startOffset, log.transactions.stableOffset(hw))) : hw;
  }
}

export abstract class Topic<Part extends Partition = Partition> {
  readonly partitions: Part[] = [];
  /** Counts records by what their producers were told. `overtaken` ones changed places before they joined a batch. */
  readonly outcomes = { acked: 0, failed: 0, abandoned: 0, overtaken: 0 };
  appendCount = 0;
  isDeleted = false;
  /** Whether any of its partitions has ever been given a transactional batch or a marker. */
  hasSeenTransaction = false;
  /** The journal's event for the topic's creation, if it was created automatically for a client. Only observers read this. */
  declare madeOnDemand?: Happening;

  constructor(
    readonly cluster: Cluster,
    readonly name: string,
  ) {}

  abstract readonly segmentRules: SegmentRules;

  /** Whether the system keeps its own state in the topic. The page hides such a topic until it is asked for. */
  get isInternal(): boolean {
    return false;
  }
}

export function offsetsOf({ baseOffset, nextOffset }: Pick<Entry, 'baseOffset' | 'nextOffset'>): string {
  return nextOffset - baseOffset === 1 ? `offset ${baseOffset}` : `offsets ${baseOffset} to ${nextOffset - 1}`;
}

/** A partition and its replicas. Each system adds its own rules for replication and election. */
export abstract class Partition<Copy extends Replica = Replica> {
  leader: Copy | undefined;
  /** The leader, or the last one while there is none. */
  lastLeader: Copy;
  /** Every batch that a simulated producer opened for this partition. Only observers read them. */
  readonly batches: Batch[] = objectList();
  /** How many records retention, compaction or a filter has taken. */
  removedRecords = 0;
  /** How many stored records the system's own servers wrote for their bookkeeping. The ledger leaves them out. */
  serverControlRecords = 0;
  /** By the name of a consumer group. Lag is measured from these. */
  readonly savedOffsets = new Map<string, OffsetHistory>();
  /** By the name of a consumer group. Only observers read them. */
  readonly groupLedgers = new Map<string, PartitionLedger>();
  readonly changed = new Signal();
  /** Fires only for the changes that can give a consumer something new to read. */
  readonly changedForReaders = new Signal();
  /** Grows at each change, so that observers know when what they worked out is stale. */
  version = 0;
  /** The id of the journal's last happening before this partition was made. */
  readonly createdAfter: number;

  constructor(
    readonly topic: Topic,
    readonly index: number,
    /** The replicas are in assignment order, so the preferred leader comes first. */
    public replicas: readonly Copy[],
  ) {
    this.leader = this.lastLeader = replicas[0]!;
    this.createdAfter = topic.cluster.world.journal.latest.at(-1)?.id ?? -1;
  }

  /** Whether a consumer can read a record before it is committed. */
  protected abstract readonly isReadPastHw: boolean;
  abstract get inSync(): readonly Copy[];
  /** The partition's health in the system's own word, such as `Online`. */
  abstract get status(): string;
  /** The replicas that could lead next, once the leader is gone. */
  abstract get successors(): readonly Copy[];
  /** Looks again at brokers and links, after one of them changed. */
  abstract reconnect(): void;

  get name(): string {
    return `${this.topic.name}-${this.index}`;
  }

  /** The leader, if a client can reach it. */
  get liveLeader(): Copy | undefined {
    return this.leader?.broker.isUp && !this.topic.isDeleted ? this.leader : undefined;
  }

  get followers(): Copy[] {
    return this.replicas.filter((replica) => replica !== this.leader);
  }

  replicaOn(broker: Broker): Copy | undefined {
    return this.replicas.find((replica) => replica.broker === broker);
  }

  /** Whether a replica holds a batch where the leader holds another, or none. */
  hasDiverged({ log }: Copy): boolean {
    const leaderLog = this.lastLeader.log;
    return log.entries.some(
      ({ baseOffset, order }) =>
        baseOffset >= leaderLog.startOffset && leaderLog.entries[leaderLog.indexAt(baseOffset)]?.order !== order,
    );
  }

  logEvent(kind: HappeningKind, sentence: () => string): Happening {
    const { cluster } = this.topic;
    return cluster.world.journal.add(cluster.system, kind, this, sentence);
  }

  markChanged(): void {
    this.markReplicated();
    this.changedForReaders.notify();
    this.topic.cluster.logsChanged.notify();
  }

  /** Marks a change that gives no consumer anything new to read, so that none is woken for it. */
  markReplicated(): void {
    this.version++;
    this.changed.notify();
  }

  /** Tells the ledger that retention or compaction has just removed or thinned these entries of the leader's log. */
  markCleaned(entries: readonly Entry[], removedRecords = total(entries, recordCountOf)): void {
    this.removedRecords += removedRecords;
    traceCleaning(entries, this.lastLeader.log);
  }

  /** The batch's header says how many offsets it takes. */
  protected appendAsLeader(
    packed: PackedBatch,
    leaderEpoch: number,
    origin: Batch | undefined,
    marker?: Marker,
  ): Entry {
    const { log, broker } = this.leader!;
    const { topic } = this;
    const { lastOffsetDelta } = packed.header;
    const entry: Entry = {
      origin,
      marker,
      partitionIndex: this.index,
      packed,
      baseOffset: log.endOffset,
      nextOffset: log.endOffset + lastOffsetDelta + 1,
      leaderEpoch,
      appendedAt: topic.cluster.world.scheduler.now,
      order: topic.appendCount++,
      committedAt: undefined,
      readAt: undefined,
    };
    log.append(entry, topic.segmentRules);
    traceAppend(entry);
    if (log.transactions) topic.hasSeenTransaction = true;
    this.logEvent(
      'appended',
      () =>
        `${capitalised(broker.name)} appends ${marker ? MARKER_NAMES[marker] : counted(packed.count, 'record')} at ${offsetsOf(entry)}.`,
    );
    if (this.isReadPastHw) this.markChanged();
    else this.markReplicated();
    return entry;
  }

  /** Raises the leader's HW. It never goes back. */
  protected commitUpTo(offset: number): void {
    const leader = this.leader!;
    if (offset <= leader.hw) return;
    const { now } = this.topic.cluster.world.scheduler;
    for (const entry of leader.log.read(leader.hw, offset)) entry.committedAt ??= now;
    leader.hw = offset;
    if (this.replicas.length > 1)
      this.logEvent('progress', () => `HW moves to ${offset}: every in-sync replica has that much.`);
    this.markChanged();
  }

  /** Says why HW trails, if a follower that is down or cut off holds it back. */
  protected explainStuckHw(): void {
    const { hw, leo, broker } = this.leader!;
    const laggard = this.inSync.find(
      (replica) => replica !== this.leader && replica.leo < leo && !broker.reaches(replica.broker),
    );
    if (!laggard) return;
    const has = laggard.leo;
    const fault = has > hw ? 'cannot tell the leader what it has' : `has only ${has}`;
    this.logEvent('trouble', () => `HW stays at ${hw}: ${laggard.broker.name} is in sync and ${fault}.`);
  }

  /** Marks what a new leader lacks, so that the ledger can point to the election that lost it. */
  protected blameElection(previous: Copy, election: Happening): void {
    for (const { origin } of previous.log.read(this.leader!.leo)) traceTrouble(origin, election);
  }
}
