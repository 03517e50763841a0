// Defines a film: the recording of a figure's runs, from which it is drawn. It is plain data.
import type { SendReason } from '../../cluster/batch';
import type { MemberActivity } from '../../cluster/group-state';
import type { Message } from '../../cluster/network';
import type { KeyTag } from '../../cluster/palette';
import type { SystemName } from '../../cluster/system-names';
import type { Marker, TransactionOutcome } from '../../cluster/transaction-index';
import type { ByteField } from '../explain/anatomy';
import type { TopicSize } from '../lessons/facts';

export interface FilmedRecord {
  key: KeyTag | null;
  /** Its first characters, or null for a tombstone. */
  value: string | null;
  partition: number;
  /** Present if the key's hash chose the partition, among `count`. */
  hash?: { name: string; value: string; count: number };
}

/** A batch in a log. Records are named by their index in the take's `records`. */
export interface FilmedEntry {
  records: number[];
  offsets: number[];
  bytes: number;
  reason?: SendReason;
}

export interface FilmedMessage {
  kind: Message['kind'];
  from?: number;
  to?: number;
  records: number[];
  isDropped?: boolean;
}

/** One replica. Its entries are indexes in the take's `entries`. */
export interface FilmedLog {
  partition: number;
  broker: number;
  isLeader: boolean;
  hw: number;
  leo: number;
  entries: number[];
  /** The first offset of the segment that is being written. */
  activeFrom: number;
}

/** A batch that has not left its producer. */
export interface HeldBatch {
  records: number[];
  bytes: number;
  limitBytes: number;
  openedAt: number;
  lingerMs: number;
}

/** What the producer knows of its newest batch. `unasked` means that it wanted no answer. */
export type Told = 'nothing' | 'waiting' | 'retrying' | 'acked' | 'unasked' | 'failed';

/** A member of a consumer group. Its lists hold offsets of records. */
export interface FilmedReader {
  name: string;
  state: MemberActivity;
  isOwner: boolean;
  isBehind: boolean;
  /** Is true while an open transaction keeps it from records that are in the log. */
  isHeldBack: boolean;
  /** What it has processed. */
  read: number[];
  /** What it has polled and not processed. A member that crashed still shows what it held. */
  held: number[];
  /** What it has processed although its group had done so before. */
  repeated: number[];
}

/** Says what is at an offset: a marker, or a record that may be in a transaction, or that a group has skipped. */
export type Fate = Marker | TransactionOutcome | 'plain' | 'skipped';

/** One partition, as its readers meet it. */
export interface Reading {
  readers: FilmedReader[];
  fates: Fate[];
  /** The group's committed offset. It is null if there is none, with several groups, and where the stable offset is drawn. */
  committed: number | null;
  /** The last stable offset. It is null until the partition has seen a transaction. */
  stable: number | null;
}

export interface Shot {
  logs: FilmedLog[];
  held: HeldBatch[];
  /** Indexes in the take's `messages`. */
  flights: number[];
  brokers: { id: number; name: string; isUp: boolean; isSlow: boolean }[];
  told: Told;
  members: { name: string; partitions: number[] }[];
  /** The next offset that the group will read, for each partition. */
  positions: number[];
  reading: Reading;
  /** What a read of the newest key would return. */
  served: string | null;
  /** What the last command has printed. */
  output: string;
}

export interface Frame extends Shot {
  /** Virtual milliseconds since the set-up ended. */
  at: number;
  /** How long the frame stays on screen. */
  holdMs: number;
  /** A sentence about what led to this frame. */
  caption: string;
}

/** A take is the run at one position of the knob. */
export interface Take {
  /** `sentence` is both parts with the punctuation between them, for readers who cannot see the difference in size. */
  result: { large: string; rest: string; sentence: string; isTrouble: boolean };
  /** Runs the same scenario in the full page. */
  script: string;
  /** The virtual time at which the full page opens the script, which is after its set-up. */
  startMs: number;
  records: FilmedRecord[];
  entries: FilmedEntry[];
  messages: FilmedMessage[];
  /** Each frame holds only what differs from the one before. */
  frames: Partial<Frame>[];
  /** The first stored batch, for the drawing `bytes`. */
  fields?: ByteField[];
  /** Every topic, for the drawing `sizes`. */
  sizes?: TopicSize[];
}

export interface Film {
  title: string;
  description: string;
  system: SystemName;
  drawing: DrawingName;
  /** The key that the figure is about. Other keys are drawn more quietly. */
  subject?: string;
  /** If true, the film keeps to the run's own timing. Otherwise it goes step by step. */
  isPaced: boolean;
  field?: { label: string; input: string; value: string };
  knob?: { title: string; labels: string[]; values: string[]; start: number; isNumeric: boolean };
  /** The most records that any take puts in one log, so that the drawing keeps its scale while the knob turns. */
  longestLog: number;
  /** The most partitions that any take draws, so that the drawing keeps its form too. */
  mostPartitions: number;
  /** Each take is JSON, which needs a fraction of the memory of its objects. Only the one on screen is parsed. */
  takes: string[];
}

/** Lists the parts of a shot that each drawing shows. A change to any other part makes no frame. */
export const DRAWINGS = {
  partitions: ['logs'],
  clients: ['logs'],
  keys: ['logs'],
  batches: ['logs', 'held', 'flights', 'brokers'],
  sizes: [],
  replicas: ['logs', 'flights', 'brokers', 'told'],
  group: ['logs', 'members', 'positions'],
  readers: ['logs', 'reading'],
  log: ['logs'],
  bytes: [],
  store: ['logs', 'told', 'served', 'output'],
} as const satisfies Record<string, readonly (keyof Shot)[]>;

export type DrawingName = keyof typeof DRAWINGS;

export function framesOf({ frames }: Take): Frame[] {
  let whole = {} as Frame;
  return frames.map((changes) => {
    whole = { ...whole, ...changes };
    return whole;
  });
}
