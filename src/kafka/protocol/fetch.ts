// Fetch and ListOffsets.
import type { Entry } from '../../cluster/log';
import type { Outcome } from './errors';

export const NO_OFFSET = -1;

export const IsolationLevels = { read_uncommitted: 0, read_committed: 1 };

export interface FetchPartition {
  partition: number;
  fetchOffset: number;
  partitionMaxBytes: number;
}

export interface FetchRequest {
  /** The first batch of a response may pass this limit and the partition's, so that a consumer always gets on. */
  maxBytes: number;
  /** With `read_committed`, the records end at the last stable offset. */
  isolationLevel?: number;
  /** Stands for an open fetch session (KIP-227): the response leaves out the partitions that have been read to the end. */
  isIncremental?: boolean;
  topics: { topic: string; topicId?: string; partitions: FetchPartition[] }[];
}

/** Replicas share a batch's bytes, so the two header fields that a leader sets travel beside them. */
export interface FetchedBatch {
  baseOffset: number;
  partitionLeaderEpoch: number;
  bytes: Uint8Array;
  /** Lets observers learn when the batch was read. It is no part of Kafka's protocol, and no rule reads it. */
  trace?: Entry;
}

export interface PartitionFetchResponse extends Outcome {
  partitionIndex: number;
  highWatermark: number;
  lastStableOffset: number;
  logStartOffset: number;
  /** The aborted transactions that have a part in `records`, for a `read_committed` request. The client skips them. */
  abortedTransactions?: { producerId: number; firstOffset: number }[];
  records: readonly FetchedBatch[];
}

/** Topics and partitions are in the order of the request. */
export interface FetchResponse {
  responses: { topic: string; partitions: PartitionFetchResponse[] }[];
}

/** The timestamps that ask ListOffsets for a place in the log, and not for a time. */
export const Timestamps = {
  LATEST: -1,
  EARLIEST: -2,
  MAX_TIMESTAMP: -3,
  EARLIEST_LOCAL: -4,
  LATEST_TIERED: -5,
  EARLIEST_PENDING_UPLOAD: -6,
};

export interface ListOffsetsRequest {
  /** With `read_committed`, the log seems to end at the last stable offset. */
  isolationLevel?: number;
  topics: { name: string; partitions: { partitionIndex: number; timestamp: number }[] }[];
}

export interface ListOffsetsResponse {
  /** An offset is `NO_OFFSET` if the log has no such record. */
  topics: { name: string; partitions: (Outcome & { partitionIndex: number; offset: number })[] }[];
}

export function recordBytesIn({ records }: PartitionFetchResponse): number {
  let sum = 0;
  for (const { bytes } of records) sum += bytes.length;
  return sum;
}
