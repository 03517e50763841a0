// Fetch (1) with its long poll, which follows DelayedFetch, ListOffsets (2) and OffsetForLeaderEpoch (23).
// Left out: the check of a client's leader epoch, and fetch sessions. The broker declines each session, as a real
// one does when its cache is full.

import { StoredRecords } from '../../../cluster/stored-records';
import { traceRead } from '../../../cluster/trace';
import { type Task, until } from '../../../sim/task';
import { total } from '../../../sim/total';
import type { Response } from '../../protocol/apis';
import { Errors } from '../../protocol/errors';
import { NO_OFFSET, recordBytesIn, Timestamps } from '../../protocol/fetch';
import type { WireRequest, WireResponse } from '../../protocol/wire/messages';
import { fetchRecords } from '../api/fetch';
import { listOffsets } from '../api/list-offsets';
import { offsetForLeaderEpoch } from '../api/offset-for-leader-epoch';
import type { KafkaPartition } from '../partition';
import { type Call, type Handlers, topicWithId } from './call';

/** The default of the broker's `fetch.max.bytes`. */
const MAX_FETCH_BYTES = 55 * 2 ** 20;

const partitionsIn = ({ responses }: Response<'Fetch'>) => responses.flatMap(({ partitions }) => partitions);

function* longPoll(request: WireRequest<'Fetch'>, call: Call): Task<WireResponse<'Fetch'>> {
  const { cluster, line, version } = call;
  const { scheduler } = cluster.world;
  if (request.sessionEpoch > 0) return { errorCode: Errors.FETCH_SESSION_ID_NOT_FOUND, responses: [] };
  const topics = request.topics.map(({ topic, topicId, partitions }) =>
    version < 13 ? { topic, partitions } : { topic: topicWithId(call, topicId)?.name ?? '', topicId, partitions },
  );
  const wanted = { ...request, maxBytes: Math.min(request.maxBytes, MAX_FETCH_BYTES), topics };
  let response!: Response<'Fetch'>;
  const isReady = (): boolean => {
    response = fetchRecords(wanted, call);
    const partitions = partitionsIn(response);
    const bytes = total(partitions, recordBytesIn);
    return (
      bytes >= request.minBytes || partitions.some(({ errorCode }) => errorCode !== Errors.NONE) || !line.isConnected()
    );
  };
  const watched: KafkaPartition[] = [];
  for (const { topic, partitions } of topics) {
    for (const { partition: index, fetchOffset } of partitions) {
      const partition = cluster.topics.get(topic)?.partitions[index];
      if (!partition) continue;
      watched.push(partition);
      call.realClient.noteFetch(partition, fetchOffset);
    }
  }
  if (!isReady()) {
    const wake = (): void => line.woken.notify();
    for (const { changed } of watched) changed.listeners.add(wake);
    yield* until(line.woken, isReady, scheduler.now + request.maxWaitMs);
    for (const { changed } of watched) changed.listeners.delete(wake);
  }
  for (const { records } of partitionsIn(response)) for (const { trace } of records) traceRead(trace, scheduler.now);
  return {
    responses: response.responses.map((topic, index) => ({ ...topic, topicId: request.topics[index]!.topicId })),
  };
}

/** Tells the leader epoch at an offset that ListOffsets found, and the record's timestamp if it was found by one. */
function placeOf({ leader, leadership }: KafkaPartition, offset: number, wantedTimestamp: number) {
  const [entry] = leader!.log.read(offset, offset + 1);
  if (!entry || wantedTimestamp === Timestamps.LATEST) return { leaderEpoch: leadership.epoch };
  const { leaderEpoch } = entry;
  if (wantedTimestamp < 0 && wantedTimestamp !== Timestamps.MAX_TIMESTAMP) return { leaderEpoch };
  const stored = new StoredRecords(entry);
  stored.next(offset);
  return { leaderEpoch, timestamp: stored.timestamp };
}

export const FETCH_HANDLERS: Handlers<'Fetch' | 'ListOffsets' | 'OffsetForLeaderEpoch'> = {
  Fetch: longPoll,

  OffsetForLeaderEpoch: offsetForLeaderEpoch,

  ListOffsets: (request, call) => ({
    topics: listOffsets(request, call).topics.map(({ name, partitions }, topicIndex) => ({
      name,
      partitions: partitions.map((found, index) => {
        if (found.offset === NO_OFFSET) return found;
        const { timestamp } = request.topics[topicIndex]!.partitions[index]!;
        return {
          ...found,
          ...placeOf(call.cluster.topic(name).partitions[found.partitionIndex]!, found.offset, timestamp),
        };
      }),
    })),
  }),
};
