// What the Venice panes draw.

import type { Explanation } from '../../cluster/explanation';
import type { KeyTag } from '../../cluster/palette';
import type { Operation, Rule } from '../merge';
import type { Prerequisite } from '../server/prerequisites';
import type { Ingestion } from '../server/region';
import type { StoreSettings } from '../server/store-settings';

export type Listing = 'store' | 'realTime' | 'version';

export interface VeniceFocus {
  store: string;
  region: number;
  key: string;
  listing: Listing;
  /** Which screenful of the listing, from 0. */
  page: number;
  /** How many partitions, and records of each, to draw. Without `first`, those with the most to show are chosen. */
  lanes: { first?: number; count: number; cells: number };
}

export const PAGE_ROWS = 50;

export interface FieldView {
  name: string;
  type: string;
  shape: 'single' | 'array' | 'map';
  /** Whether it, or each of its members, is text and needs no quotes. */
  holdsText: boolean;
  /** Whether it, or each of its members, may be null. */
  isNullable: boolean;
  /** The default, as JSON, of a field that an earlier schema lacks. A put that leaves it out would use that schema. */
  addedWithDefault?: string;
}

export interface StoreView {
  name: string;
  settings: StoreSettings;
  version?: { number: number; settings: StoreSettings; rule: Rule };
  largestVersion: number;
  prerequisites: Prerequisite[];
  hasTextKeys: boolean;
  hasTextValues: boolean;
  schema: { id: number; text: string; isRecord: boolean; fields: FieldView[] };
}

/**
 * How far a write has come in one region. `durable`: not yet readable. `leader`: the followers lack it. `elsewhere`: the
 * region does not read its topic. `skipped`: it was a second copy, or too old to be replayed.
 */
export type Fate = 'durable' | 'leader' | 'readable' | 'ignored' | 'elsewhere' | 'skipped';

export interface RecordView {
  partition: number;
  offset: number;
  /** An operation, or the kind of control record. */
  kind: string;
  /** Null for a control record. */
  key: KeyTag | null;
  /** The whole key, for reading it. */
  keyText?: string;
  fate?: Fate;
}

export interface LaneView {
  partition: number;
  realTime: RecordView[];
  version: RecordView[];
  /** How many records of the real-time topics the leader has yet to read. */
  leaderLag: number;
  /** How many records of the version topic the followers have yet to read. */
  followerLag: number;
}

export interface RegionView {
  id: number;
  isUp: boolean;
  isCut: boolean;
  delayMs: number;
  ingestion: Ingestion;
  /** The same partitions in every region, the most interesting first. */
  lanes: LaneView[];
}

/** A message on its way. `ingest` goes from a real-time topic to a leader, and `follow` from a version topic to followers. */
export interface HopView {
  id: string;
  kind: 'request' | 'answer' | 'ingest' | 'follow';
  partition: number;
  /** Regions. */
  from: number;
  to: number;
  /** The offset of the record that is being read. A request and its answer have none. */
  offset?: number;
  sentAt: number;
  arrivesAt: number;
  key: KeyTag | null;
  isDropped?: boolean;
}

/** A key, and the partition that it hashes to. */
export interface PlacedKey {
  key: KeyTag;
  partition: number;
}

/** The way of a store's writes, from the producer to the routers. */
export interface PathView {
  store: string;
  partitionCount: number;
  /** By partition, the records in all the real-time topics. */
  spread: { records: number[]; troubled: number[] };
  /** How many of the next requests and answers will be lost. */
  drops: Record<'request' | 'answer', number>;
  followerCount: number;
  /** Whether each region's leaders also read the other regions' real-time topics. */
  isActiveActive: boolean;
  regions: RegionView[];
  hops: HopView[];
  /** The producer's latest write, and the region that it went to. */
  written?: PlacedKey & { region: number };
  /** The region whose router the reader asks, and for which key, once that key has been written. */
  read: Partial<PlacedKey> & { region: number };
  story: Explanation;
}

export interface ListingRow extends Partial<RecordView> {
  /** Null if the key has no value here. */
  value: string | null;
  /** Another region has something else. */
  differs?: boolean;
}

export interface Verdict {
  regions: number[];
  outcome: 'won' | 'partly applied' | 'lost' | 'applied' | 'not applied yet' | 'not applied';
  reasons: string[];
}

export interface WriteView {
  id: string;
  operation: Operation;
  value: string;
  region: number;
  time: string;
  isLogical: boolean;
  verdicts: Verdict[];
}

export interface FieldState {
  value: string;
  time?: string;
  /** The timestamps of single elements and entries. */
  members: string[];
}

export interface KeyView {
  /** Null until it is written, since a key that is only being typed must use up no colour. */
  tag: KeyTag | null;
  partition: number;
  /** What the chosen region's leader and followers would answer. */
  answers: { leader: string | null; followers: string | null };
  /** Each has one state for each region, or null where the key was never written. */
  fields: { name: string; states: (FieldState | null)[] }[];
  writes: WriteView[];
}

export interface ListingView {
  kind: Listing;
  rows: ListingRow[];
  first: number;
  total: number;
}

export interface ShownStore {
  region: number;
  store: StoreView;
  path: PathView;
  listing: ListingView;
  /** Or why the key cannot be read. */
  key: KeyView | string;
}

export interface VeniceView {
  stores: string[];
  shown?: ShownStore;
}
