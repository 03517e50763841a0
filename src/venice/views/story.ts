// The sentence above a store's picture: what just happened to a write and why, or why nothing is happening.

import type { Explanation } from '../../cluster/explanation';
import { audit } from '../../cluster/ledger';
import { total } from '../../sim/total';
import { durationText } from '../../sim/units';
import { capitalised, counted, listed } from '../../sim/words';
import { prerequisitesOf } from '../server/prerequisites';
import type { Region } from '../server/region';
import type { Store } from '../server/store';
import { type StoreReader, type TopicRecord, writeOf } from './records';
import type { Fate, HopView } from './view';

const DURABLE_FIRST = 'A write succeeds once the real-time topic has it. Readers see it later.';

const namesOf = (regions: readonly Region[]): string =>
  `${regions.length > 1 ? 'regions' : 'region'} ${listed(regions.map(({ id }) => id))}`;

function outageOf({ cluster, realTime }: Store): Explanation | undefined {
  const stopped = cluster.brokers.filter(({ isUp }) => !isUp);
  if (stopped.length === 0) return undefined;
  const topics = stopped.flatMap(({ id }) => realTime[id] ?? []);
  const pending = total(topics, (topic) => audit(topic).pending);
  const failed = total(topics, ({ outcomes }) => outcomes.failed);
  const failures = failed > 0 ? ` ${counted(failed, 'write')} failed.` : '';
  const writes = pending > 0 ? ` The producer keeps retrying ${counted(pending, 'write')}.` : failures;
  const [is, takes] = stopped.length > 1 ? ['are', 'take'] : ['is', 'takes'];
  return {
    subject: `${capitalised(namesOf(stopped))} ${is} down`,
    isTrouble: true,
    text: `, and ${takes} no writes or reads.${writes}`,
    hint: 'A region catches up from the real-time topics when it starts again.',
  };
}

/** What keeps the whole store from working, which matters more than any one write. */
function troubleOf(store: Store): Explanation | undefined {
  const failure = store.current?.regions.find((ingestion) => ingestion.failure)?.failure;
  if (failure) return { isTrouble: true, text: failure };
  const isRefusing = prerequisitesOf(store).some(({ state }) => state === 'broken');
  const refusal = {
    subject: 'A prerequisite is not met',
    isTrouble: true,
    text: ', so no new producer can write to this store.',
    hint: store.current?.settings.hybrid ? undefined : 'No version reads the real-time topic.',
  };
  return outageOf(store) ?? (isRefusing ? refusal : undefined);
}

/** Why a region's leader does not yet have a write that is in `source`'s real-time topic. */
function whyUnread(region: Region, source: Region): string {
  const { isPaused, delayMs } = region.ingestion;
  const linkDelayMs = Math.max(region.delayMs, source.delayMs);
  if (isPaused) return 'ingestion is paused';
  if (source !== region && !source.reaches(region)) return `${(region.isCut ? region : source).name} is cut off`;
  if (delayMs > 0) return `the leader reads ${durationText(delayMs)} late`;
  if (source !== region && linkDelayMs > 0) return `the link is slowed by ${durationText(linkDelayMs)}`;
  return 'the leader has yet to merge it';
}

/** `writes` are the latest ones, newest first. `request` is one that is on its way to a real-time topic. */
export function storyOf(reader: StoreReader, writes: TopicRecord[], request?: HopView): Explanation {
  const { store } = reader;
  const trouble = troubleOf(store);
  if (trouble) return trouble;
  const regions = store.cluster.brokers;
  const regionsWhere = (write: TopicRecord, fate: Fate): Region[] =>
    regions.filter(({ id }) => reader.follow(write, store.current!.regions[id]).fate === fate);
  const within = (some: Region[]): string => (some.length < regions.length ? ` in ${namesOf(some)}` : '');
  const sourceOf = ({ partition }: TopicRecord): Region => regions[partition.lastLeader.broker.id]!;
  function about(write: TopicRecord, rest: string, hint: string): Explanation {
    const { key } = reader.keyOf(write.key);
    return { subject: key.text, key, text: `'s ${writeOf(write)!.operation} ${rest}.`, hint };
  }

  for (const write of writes) {
    const [waiting, partial] = [regionsWhere(write, 'durable'), regionsWhere(write, 'leader')];
    if (waiting[0]) {
      const why = whyUnread(waiting[0], sourceOf(write));
      const alike = waiting.filter((region) => whyUnread(region, sourceOf(write)) === why);
      return about(write, `is durable, but not yet readable${within(alike)}: ${why}`, DURABLE_FIRST);
    }
    if (partial[0]) {
      const { followerDelayMs } = partial[0].ingestion;
      const why = followerDelayMs > 0 ? `, which read ${durationText(followerDelayMs)} late` : '';
      const hint = 'The router asks any one replica, so two reads may differ.';
      return about(write, `is on the leader${within(partial)}, but not yet on its followers${why}`, hint);
    }
  }
  if (request?.key) {
    const text = ` hashes to partition ${request.partition}, so its write goes to that log of the real-time topic.`;
    return { subject: request.key.text, key: request.key, text, hint: DURABLE_FIRST };
  }
  const [last] = writes;
  if (!last) {
    const hint = 'Each partition of a store has a leader, which merges writes.';
    return {
      text: 'Each write goes from the producer, through two topics, to the router.',
      hint,
    };
  }
  const losing = regionsWhere(last, 'ignored');
  if (losing.length > 0) {
    const hint = 'The leader compares timestamps, and drops a write that loses. Click the write to see why.';
    return about(last, `succeeded, but lost its conflict${within(losing)}, so it changed nothing`, hint);
  }
  if (regionsWhere(last, 'skipped').length > 0) {
    const hint = 'A leader skips a second copy, and a write that is older than the rewind time.';
    return about(last, 'is in the real-time topic, but the leader skipped it', hint);
  }
  if (regionsWhere(last, 'elsewhere').length > 0) {
    const hint = "Only an active-active store's leaders read the other regions' real-time topics.";
    return about(last, `stays in ${sourceOf(last).name}, because the store is not active-active`, hint);
  }
  const hint = 'A key always hashes to one partition. Its leader merges the writes in order.';
  return about(last, `is readable: the leader of P${last.partition.index} merged it, and every replica has it`, hint);
}
