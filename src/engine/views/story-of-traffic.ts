// Leading sentences for traffic that goes on, and for a topic that grows under it.
import type { Batch, SendReason } from '../../cluster/batch';
import { total } from '../../sim/total';
import { counted, listed } from '../../sim/words';
import type { Story } from './flow-view';
import { about } from './story-of-sending';
import { NEWS_MS, type Situation } from './story-situation';

const MOVED_HINT = 'Stored records never move, and order holds only within a partition.';

/** Traffic is described by its latest batches, once there are enough of them. */
const STEADY_BATCHES = { fewest: 3, most: 30 };

const LEAVING: Record<SendReason, string> = {
  linger: 'when their linger runs out',
  full: 'as soon as they are full',
  flush: 'when the producer is flushed',
  memory: 'early, since the buffer is full',
  along: 'with a request that is going anyway',
};

export function staleProducer({ topic, producers }: Situation): Story | undefined {
  const count = topic.partitions.length;
  const stale = producers.find(({ isClosed, partitioner }) => !isClosed && partitioner.partitionCount! < count);
  if (!stale) return undefined;
  const knownCount = stale.partitioner.partitionCount!;
  const knows = `still knows only ${counted(knownCount, 'partition')} of the ${count}`;
  const hasRival = topic.partitions.slice(knownCount).some(({ batches }) => batches.length > 0);
  return {
    text: hasRival
      ? `This producer ${knows}, but a newer one uses them all.`
      : `The producer ${knows}, so its keys have not moved yet.`,
    hint: 'The dotted keys move when its metadata ages.',
    offer: stale.job ? { label: 'Refresh the producer', action: { kind: 'end', job: stale.job } } : undefined,
  };
}

/** Lists the latest batches that the latest producer has sent, newest first. */
function latestSent({ latest }: Situation, since: number): Batch[] {
  return latest
    .slice(0, STEADY_BATCHES.most)
    .flatMap(({ partition }) => partition.batches.slice(-STEADY_BATCHES.most))
    .filter((batch) => batch.producer === latest[0]!.producer && batch.reason && batch.openedAt > since)
    .sort((a, b) => b.id - a.id)
    .slice(0, STEADY_BATCHES.most);
}

function packedShare(batches: readonly Batch[]): string | undefined {
  const packed = batches.filter((batch) => batch.packed);
  const share = total(packed, (batch) => batch.packed!.sizeBytes) / total(packed, ({ plainBytes }) => plainBytes);
  return batches[0]!.producer.codec.name === 'none' || !share ? undefined : `${Math.round(100 * share)}%`;
}

function batching(sent: readonly Batch[]): Story {
  const reasons = sent.map(({ reason }) => reason!);
  const uses = (reason: SendReason): number => reasons.filter((other) => other === reason).length;
  const usual = reasons.reduce((a, b) => (uses(b) > uses(a) ? b : a));
  const size = Math.round(Number((total(sent, ({ count }) => count) / sent.length).toPrecision(2)));
  const isSingle = sent.every(({ count }) => count === 1);
  const share = packedShare(sent);
  const packing = share ? ` With ${sent[0]!.producer.codec.name} they are ${share} of their plain size.` : '';
  return {
    text: `Batches leave ${LEAVING[usual]}, with ${isSingle ? '' : 'about '}${counted(size, 'record')} each.${packing}`,
    hint:
      usual === 'full'
        ? 'A larger batch size would make fewer of them.'
        : 'A longer linger makes larger batches, and each record waits longer.',
    isOfBatching: true,
  };
}

export function steadyTraffic(situation: Situation): Story | undefined {
  if (situation.latest[0]?.producer.isClosed !== false) return undefined;
  const sent = latestSent(situation, situation.beganAt);
  if (sent.length < STEADY_BATCHES.fewest) return undefined;
  const { madeOnDemand } = situation.topic;
  // Someone who deletes a topic under steady traffic sees it come straight back, and must learn why.
  if (madeOnDemand && sent[0]!.openedAt < madeOnDemand.time + NEWS_MS)
    return { text: madeOnDemand.sentence(), hint: 'To replace a topic, stop its producers and consumers first.' };
  return batching(sent);
}

/** With one partition there is no placement to explain, so this describes the batching or the compression instead. */
export function batchesOfOneLog(situation: Situation): Story | undefined {
  const [newest] = situation.latest;
  if (situation.topic.partitions.length > 1 || newest?.outcome !== 'acked') return undefined;
  const sent = latestSent(situation, -Infinity);
  const isPaced = sent.filter(({ reason }) => reason === 'linger' || reason === 'full').length >= STEADY_BATCHES.fewest;
  if (isPaced && sent.some(({ count }) => count > 1)) return batching(sent);
  const share = packedShare([newest]);
  if (!share) return undefined;
  return {
    text: `With ${newest.producer.codec.name}, the last batch of ${counted(newest.count, 'record')} is ${share} of its plain size.`,
    hint: 'A codec finds what repeats within a batch, so it gains more from a larger one.',
    isOfBatching: true,
  };
}

const cellsOf = ({ lanes }: Situation) =>
  lanes.flatMap(({ partition, replicas, head }) =>
    replicas
      .find(({ broker }) => broker === head)!
      .batches.flatMap(({ cells }) => cells.map((cell) => ({ ...cell, partition }))),
  );

/** The topic has grown, and nothing has been sent since. */
export function movedKeys(situation: Situation): Story | undefined {
  const count = situation.topic.partitions.length;
  const producer = situation.latest[0]?.producer;
  if (!producer || producer.lastChoice.partitionCount === count) return undefined;
  const moved = cellsOf(situation).filter(({ key, movedTo }) => key && movedTo !== undefined);
  if (!moved[0]) return undefined;
  const { key, partition, movedTo } = moved[0];
  const others = new Set(moved.map((cell) => cell.key!.text)).size > 1 ? ' Other marked keys move too.' : '';
  return about(
    key!,
    ` moves from partition ${partition} to ${movedTo}, now that there are ${count}.${others}`,
    MOVED_HINT,
  );
}

/** The latest key was hashed, but its records need not all be in that partition. */
export function splitKey(situation: Situation): Story | undefined {
  const { topic, latest, reader } = situation;
  const choice = latest[0] && reader.choiceOf(latest[0].producer);
  if (choice?.by !== 'hash' || !choice.key || topic.partitions.length === 1) return undefined;
  const { key, partition, partitionCount } = choice;
  const hashes = ` hashes to partition ${partition}`;
  const earlier = cellsOf(situation).filter((cell) => cell.key?.text === key.text && cell.partition !== partition);
  // Records from before the topic grew may be out of sight, so "always" could be untrue.
  const hasGrown = topic.partitions.some(
    ({ batches }) => (batches[0]?.partitioner?.partitionCount ?? Infinity) < partitionCount,
  );
  if (earlier[0] && hasGrown)
    return about(key, `${hashes} now, but also has records in partition ${earlier[0].partition}.`, MOVED_HINT);
  if (earlier[0]) {
    const used = [...new Set([partition, ...earlier.map((cell) => cell.partition)])].sort((a, b) => a - b);
    const hint = 'Clients differ in their default hash, and order holds only within a partition.';
    return about(key, ` is in partitions ${listed(used)}, because different rules placed its records.`, hint);
  }
  return hasGrown ? about(key, `${hashes}, for as long as there are ${partitionCount}.`, MOVED_HINT) : undefined;
}
