// Fetch (1), from a consumer. Follows ReplicaManager.readFromLog. Followers use `server/fetcher.ts` instead.
// The response never waits: a client that wants more waits for the transport's `logsChanged`, and asks again.
// Left out: minimum bytes, the state of fetch sessions, leader epochs, and reading from followers.
import type { Entry } from '../../../cluster/log';
import type { Request, Response } from '../../protocol/apis';
import { Errors } from '../../protocol/errors';
import {
  type FetchedBatch,
  type FetchPartition,
  IsolationLevels,
  NO_OFFSET,
  type PartitionFetchResponse,
  recordBytesIn,
} from '../../protocol/fetch';
import type { KafkaReplica } from '../replica';
import { type Context, findTopic, leaderIn } from './context';

const NO_RECORDS: readonly FetchedBatch[] = [];

const failure = (partitionIndex: number, errorCode: number): PartitionFetchResponse => ({
  errorCode,
  partitionIndex,
  highWatermark: NO_OFFSET,
  lastStableOffset: NO_OFFSET,
  logStartOffset: NO_OFFSET,
  records: NO_RECORDS,
});

const fetched = (entry: Entry): FetchedBatch => ({
  baseOffset: entry.baseOffset,
  partitionLeaderEpoch: entry.leaderEpoch,
  bytes: entry.packed.bytes,
  trace: entry,
});

/** Gives the offset at which a consumer with this isolation level must stop. */
export const readableEndOf = (leader: KafkaReplica, isolationLevel: number | undefined): number =>
  isolationLevel === IsolationLevels.read_committed ? leader.lso : leader.hw;

const abortedWithin = (
  { log }: KafkaReplica,
  from: number,
  to: number,
): PartitionFetchResponse['abortedTransactions'] =>
  log.transactions
    ?.endedWithin(from, to)
    .filter(({ end }) => end.marker === 'abort')
    .map(({ producerId, firstOffset }) => ({ producerId, firstOffset }));

/** `takenBytes` is the size of the records that the response holds so far. */
function read(
  leader: KafkaReplica,
  { partition, fetchOffset, partitionMaxBytes }: FetchPartition,
  { maxBytes, isolationLevel }: Request<'Fetch'>,
  takenBytes: number,
): PartitionFetchResponse {
  const { log, hw, lso, leo } = leader;
  const end = readableEndOf(leader, isolationLevel);
  if (fetchOffset < log.startOffset || fetchOffset > leo) return failure(partition, Errors.OFFSET_OUT_OF_RANGE);
  const limit = Math.min(partitionMaxBytes, maxBytes - takenBytes);
  let records = NO_RECORDS;
  if (fetchOffset < end && (takenBytes === 0 || limit > 0)) {
    const entries = log.read(fetchOffset, end, limit);
    // Only the first batch of the whole response may pass the limits.
    if (takenBytes === 0 || (entries[0]?.packed.sizeBytes ?? 0) <= limit) records = entries.map(fetched);
  }
  const listsAborted = isolationLevel === IsolationLevels.read_committed && records.length > 0;
  return {
    errorCode: Errors.NONE,
    partitionIndex: partition,
    highWatermark: hw,
    lastStableOffset: lso,
    logStartOffset: log.startOffset,
    abortedTransactions: listsAborted ? abortedWithin(leader, fetchOffset, records.at(-1)!.baseOffset + 1) : undefined,
    records,
  };
}

export function fetchRecords(request: Request<'Fetch'>, context: Context): Response<'Fetch'> {
  let takenBytes = 0;
  const responses = request.topics.map(({ topic: name, topicId, partitions: wantedPartitions }) => {
    const topic = findTopic(context, name, topicId);
    const partitions: PartitionFetchResponse[] = [];
    for (const wanted of wantedPartitions) {
      const leader = leaderIn(topic, wanted.partition, context);
      if (typeof leader === 'number') partitions.push(failure(wanted.partition, leader));
      else if (!request.isIncremental || wanted.fetchOffset !== readableEndOf(leader, request.isolationLevel)) {
        partitions.push(read(leader, wanted, request, takenBytes));
        takenBytes += recordBytesIn(partitions.at(-1)!);
      }
    }
    return { topic: name, partitions };
  });
  return { responses };
}
