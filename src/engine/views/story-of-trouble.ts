// Leading sentences for faults, for what follows from them, and for waits in which nothing seems to happen.
import type { Batch } from '../../cluster/batch';
import { type Happening, isNews } from '../../cluster/journal';
import { totalLag } from '../../cluster/lag';
import { findingsOf } from '../../cluster/ledger';
import type { Wait } from '../../cluster/system';
import type { Partition } from '../../cluster/topic';
import { durationText } from '../../sim/units';
import { capitalised, counted, partitionsNamed } from '../../sim/words';
import type { Story } from './flow-view';
import { recordsIn } from './lanes';
import { type Situation, worded } from './story-situation';

const named = (partitions: readonly Partition[]): string => partitionsNamed(partitions.map(({ index }) => index));

const trouble = (subject: string, text: string, hint?: string): Story => ({ subject, text, hint, isTrouble: true });

const concernsTopic = ({ group }: Happening, groups: Situation['groups']): boolean =>
  group === undefined || groups.some(({ name }) => name === group);

/** A Java exception's package would take a line of the sentence, and says nothing. */
const withoutPackages = (text: string): string => text.replace(/\b(?:[a-z]+\.)+(?=[A-Z]\w*Exception)/g, '');

function waiting({ failure, sentence, why, remainingMs }: Wait): Story {
  const story = { subject: failure, text: sentence, hint: why };
  if (remainingMs === undefined) return story;
  const seconds = Math.ceil(remainingMs / 1000);
  const label = `Let ${seconds < 120 ? `${seconds} s` : durationText(remainingMs)} pass`;
  return { ...story, offer: { label, action: { kind: 'run', argv: ['sleep', String(seconds)] } } };
}

export function internalTopic({ topic, system }: Situation): Story | undefined {
  return topic.isInternal ? system.internalStory?.(topic) : undefined;
}

export function loss({ topic, latest, beganAt, isFresh }: Situation): Story | undefined {
  const losers = topic.partitions.filter((partition) => findingsOf(partition).lost.length > 0);
  const batch = losers.map((partition) => findingsOf(partition).lost.at(-1)!.origin).sort((a, b) => b.id - a.id)[0];
  if (!batch) return undefined;
  const isOfLatestSend = batch.openedAt >= beganAt && latest.includes(batch);
  if (!isOfLatestSend && !(batch.lastTrouble && isFresh(batch.lastTrouble))) return undefined;
  const though =
    batch.baseOffset < 0 ? 'and the producer, which asked for no answer, cannot know' : 'though acknowledged';
  const subject = `${counted(recordsIn(losers.flatMap((partition) => findingsOf(partition).lost)), 'record is', 'records are')} lost`;
  return trouble(subject, ` from ${named(losers)}, ${though}.`, batch.lastTrouble?.sentence());
}

export function duplicate({ topic, isFresh }: Situation): Story | undefined {
  for (const partition of topic.partitions) {
    const { duplicated } = findingsOf(partition);
    const cause = duplicated.at(-1)?.origin.lastTrouble;
    if (!cause || !isFresh(cause)) continue;
    return trouble(
      `${counted(recordsIn(duplicated), 'record is', 'records are')} stored twice`,
      ` in P${partition.index}: the producer sent a batch again.`,
      'It could not know that the first attempt had been stored.',
    );
  }
  return undefined;
}

/** A retry that was overtaken is acknowledged like any other, so only the ledger shows what went wrong. */
export function reordering({ topic, isFresh }: Situation): Story | undefined {
  for (const partition of topic.partitions) {
    const { reordered } = findingsOf(partition);
    const { lastTrouble: cause, attempts = 0 } = reordered.at(-1)?.origin ?? {};
    if (attempts < 2 || !cause || !isFresh(cause)) continue;
    return trouble(
      `${counted(recordsIn(reordered), 'record is', 'records are')} out of order`,
      ` in P${partition.index}: a later batch was stored before the retry of an earlier one.`,
      `Before that: ${cause.sentence()}`,
    );
  }
  return undefined;
}

/** A group that is cut off from its coordinator matters more than how the wait for a new leader works. */
function coordinatorHint(groups: Situation['groups']): string | undefined {
  const group = groups.find(
    ({ isOnlyName, coordinator, members }) => !isOnlyName && coordinator === undefined && members.length > 0,
  );
  return group && `Group ${group.name} has no coordinator either, so nobody can commit or join.`;
}

export function noLeader({ topic, system, groups, happenings, isFresh }: Situation): Story | undefined {
  const leaderless = topic.partitions.filter(({ liveLeader }) => !liveLeader);
  const [first] = leaderless;
  if (!first) return undefined;
  const wait = system.waitOf?.(first);
  if (wait) return { ...waiting(wait), hint: coordinatorHint(groups) ?? wait.why, isTrouble: true };
  const down = topic.cluster.brokers.filter(
    (broker) => !broker.isUp && leaderless.some((one) => one.replicaOn(broker)),
  );
  const cause = down.length === 1 ? ` while ${down[0]!.name} is down` : '';
  const last = happenings.findLast(({ kind, partition }) => kind === 'trouble' && leaderless.includes(partition!));
  const isOnlyCopy = first.replicas.length === 1 && !(last && isFresh(last) && topic.outcomes.failed > 0);
  return trouble(
    `${named(leaderless)} ${leaderless.length === 1 ? 'has' : 'have'} no leader,`,
    ` so nothing is written or read there${cause}.`,
    isOnlyCopy ? 'With one replica, no other broker has a copy to take over with.' : last?.sentence(),
  );
}

export function stuckHw({ topic, system }: Situation): Story | undefined {
  for (const partition of topic.partitions) {
    const { broker, hw, leo } = partition.lastLeader;
    if (hw === leo) continue;
    const laggard = partition.inSync.find(
      (replica) =>
        replica.broker !== broker &&
        (!broker.reaches(replica.broker) || (replica.leo < leo && broker.delayMs + replica.broker.delayMs > 0)),
    );
    const wait = !laggard && system.waitOf?.(partition);
    if (wait && partition.inSync.length < partition.replicas.length) return { ...waiting(wait), isTrouble: true };
    if (!laggard) continue;
    return {
      text: `The newest records of P${partition.index} are not committed: the leader is waiting for ${laggard.broker.name}.`,
      hint: 'HW passes a record only when every in-sync replica has it.',
    };
  }
  return undefined;
}

function sharingHint(all: Situation['groups']): string | undefined {
  const groups = all.filter(({ isOnlyName }) => !isOnlyName);
  const rebalancing = groups.find(({ rebalanceHint }) => rebalanceHint);
  if (rebalancing) return rebalancing.rebalanceHint;
  const members = groups.flatMap(({ members, isStable }) => (isStable ? members : []));
  const idle = members.find(({ partitions }) => partitions.length === 0);
  if (idle) return `${idle.name} is idle, since a partition has only one reader in a group.`;
  return groups.length > 0 ? "A group's members share the partitions, each of which has one reader." : undefined;
}

/** The latest trouble, if it came after `time` and concerns no partition, such as a commit that was refused. */
const clusterTroubleAfter = (happenings: Situation['happenings'], time: number): string | undefined =>
  happenings.findLast((each) => each.kind === 'trouble' && !each.partition && each.time > time)?.sentence();

/** An outcome leads until the user's next step, or a later fault. */
function isLatestOutcome({ happenings, actedAt, isFresh }: Situation, time: number): boolean {
  const since = Math.max(actedAt, happenings.findLast(({ kind }) => kind === 'fault')?.time ?? 0);
  return time >= since && isFresh({ id: Infinity, time });
}

export function groupTrouble(situation: Situation): Story | undefined {
  const { groups, happenings } = situation;
  const story = groups
    .map(({ trouble }) => trouble)
    .find((each) => each && (each.time === undefined || isLatestOutcome(situation, each.time)));
  return story && { ...story, hint: clusterTroubleAfter(happenings, story.time ?? Infinity) ?? story.hint };
}

export function slowMember({ groups }: Situation): Story | undefined {
  const slow = groups
    .flatMap(({ members }) => members)
    .find(({ unread, recordsPerSecond }) => unread && recordsPerSecond);
  if (!slow) return undefined;
  return {
    text: `${slow.name} reads ${counted(slow.recordsPerSecond!, 'record')} a second, and has fallen behind.`,
    hint: groups[0]!.isOnlyName ? undefined : 'No other member can help, since a partition has one reader in a group.',
  };
}

/** A member with nothing to do matters more than where the last record went. */
export function idleMember({ groups }: Situation): Story | undefined {
  const members = groups.flatMap(({ members, isStable, isOnlyName }) => (isStable && !isOnlyName ? members : []));
  const idle = members.filter(({ partitions, isInGroup }) => isInGroup && partitions.length === 0);
  if (idle.length === 0) return undefined;
  const who = idle.length === 1 ? `${idle[0]!.name} is` : `${idle.length} members are`;
  return {
    text: `${who} idle, since a partition has only one reader in a group.`,
    hint: 'An idle member takes over when another one leaves or fails.',
  };
}

/** Tells of the records that `lab copy` wrote again after a restart, which no ledger of this topic counts. */
export function repeatedCopy(situation: Situation): Story | undefined {
  const { topic, latest } = situation;
  const { copies } = latest[0]?.producer ?? {};
  const source = copies && topic.cluster.topics.get(copies.topic);
  const group = source && topic.cluster.groupsOf(source).find(({ name }) => name === copies.group);
  if (!group?.ledger.repeated || !isLatestOutcome(situation, group.trouble?.time ?? -1)) return undefined;
  if (topic.partitions.some(({ lastLeader }) => lastLeader.lso < lastLeader.hw)) return undefined;
  const subject = `${counted(group.ledger.repeated, 'record was', 'records were')} copied again`;
  const hint = `Group ${group.name} went back to its last commit.`;
  return topic.partitions.some((partition) => findingsOf(partition).aborted)
    ? { text: `${subject}, but read_committed consumers skip the attempt that was aborted.`, hint }
    : trouble(subject, ` from ${source!.name}, and what the first attempt wrote still counts.`, hint);
}

/** A Java exception's message is too long to lead, so it goes on the quiet line. */
function failure({ count, error = '' }: Batch): Story {
  const subject = `${counted(count, 'record')} failed`;
  const [, exception, message] = /^[\w.]*?(\w+Exception): (.*)/s.exec(error) ?? [];
  return exception ? trouble(subject, ` with ${exception}.`, message) : trouble(`${subject}:`, ` ${error}`);
}

/** The journal has an event for each abandoned batch, so this sentence takes its total from the topic instead. */
export function abandonment({ topic, latest, happenings, isFresh }: Situation): Story | undefined {
  const last = happenings.findLast(isNews);
  if (!latest.some(({ outcome, lastTrouble }) => outcome === 'abandoned' && lastTrouble === last) || !isFresh(last!))
    return undefined;
  return trouble(
    `${counted(topic.outcomes.abandoned, 'record is', 'records are')} abandoned:`,
    ' the program ended without waiting for an answer.',
    'A flush sends every batch, and waits for the answers.',
  );
}

/** What became of a batch matters more than the recovery that came after, until the user's next step. */
export function batchOutcome({ latest: [batch], happenings, actedAt, isFresh }: Situation): Story | undefined {
  const last = happenings.findLast(isNews);
  if (batch?.finishedAt === undefined || !last) return undefined;
  const hasRecovered = batch.finishedAt >= actedAt && last.kind === 'change' && !last.group;
  if (batch.outcome === 'failed' && (hasRecovered || (last === batch.lastTrouble && isFresh(last))))
    return failure(batch);
  if (!hasRecovered) return undefined;
  const hasWaited = batch.attempts === 1 && batch.openedAt < last.time && batch.sentAt! >= last.time;
  if (batch.outcome !== 'acked' || last.partition !== batch.partition || !hasWaited) return undefined;
  const waited = durationText(batch.sentAt! - batch.openedAt);
  return {
    text: `A batch of ${counted(batch.count, 'record')} waited ${waited} in the producer, and is now stored.`,
    hint: `Before that: ${worded(last)}`,
  };
}

/** A group without members is drawn nearly empty, so the sentence says how far behind it stopped. */
function lagLeftBy(name: string | undefined, topic: Situation['topic']): string {
  const group = topic.cluster.groupsOf(topic).find((each) => each.name === name && each.members.length === 0);
  const lag = group && totalLag(group.cursors.map((cursor) => cursor.lag));
  return lag === undefined ? '' : ` Its lag is ${counted(lag, 'record')}.`;
}

/** Tells how a retry ended. If it was on its way together with an earlier one, their order is the news. */
function retryOutcome(retried: Batch): Story {
  const { partition, producer, attempts, lastTrouble } = retried;
  const hint = lastTrouble && `Before that: ${lastTrouble.sentence()}`;
  const earlier = partition.batches.findLast((batch) => batch.producer === producer && batch.id < retried.id);
  const wasHeldBack =
    earlier?.outcome === 'acked' &&
    earlier.attempts > 1 &&
    earlier.finishedAt! > retried.openedAt &&
    earlier.baseOffset < retried.baseOffset;
  const copies = partition.lastLeader.log.entries.filter(({ origin }) => origin === retried).length;
  if (wasHeldBack && copies === 1)
    return {
      text: `P${partition.index} kept its order: a later batch was stored only after the retry of an earlier one.`,
      hint,
    };
  return {
    text: `A batch for P${partition.index} got its answer at attempt ${attempts}${copies === 1 ? ', and is stored once' : ''}.`,
    hint,
  };
}

export function news({ topic, groups, happenings, actedAt, isFresh }: Situation): Story | undefined {
  const last = happenings.findLast((each) => isNews(each) && concernsTopic(each, groups));
  if (!last || !isFresh(last)) return undefined;
  const isOfGroup = last.kind === 'change' && !last.partition && groups.length > 0;
  // Once a group has settled, the open transaction that holds it up is the better story.
  if (isOfGroup && groups.some(({ isStable, members }) => isStable && members.some((each) => each.isBehindTransaction)))
    return undefined;
  const retried = last.partition?.batches.slice(-8).findLast(({ attempts }) => attempts > 1);
  if (retried?.outcome === 'acked' && retried.finishedAt! >= last.time) return retryOutcome(retried);
  const handedOver = topic.partitions.filter(({ replicas }) => !replicas[0]!.broker.isUp);
  const election = happenings.findLast(
    (each) => each.time === last.time && isNews(each) && handedOver.includes(each.partition!),
  );
  if (election) {
    const { replicas, lastLeader } = election.partition!;
    const former = replicas[0]!.broker;
    const taken = handedOver.filter((other) => other.replicas[0]!.broker === former);
    const heirs = [...new Set(taken.map((other) => other.lastLeader.broker))];
    const text =
      heirs.length === 1
        ? ` so ${lastLeader.broker.name} now leads ${named(taken)}.`
        : ` so other replicas now lead ${named(taken)}.`;
    return trouble(`${capitalised(former.name)} is down,`, text, worded(election));
  }
  const fault = happenings.findLast(({ kind }) => kind === 'fault');
  const isEffect = last.partition && fault && isFresh(fault) && (last.kind === 'change' || last.time === fault.time);
  const cause = isEffect ? fault.sentence() : isOfGroup && clusterTroubleAfter(happenings, actedAt - 1);
  return {
    text: withoutPackages(worded(last)) + lagLeftBy(last.group, topic),
    hint: cause ? `Before that: ${cause}` : isOfGroup ? sharingHint(groups) : undefined,
    isTrouble: last.kind !== 'change',
  };
}

export function housekeeping({ latest, system }: Situation): Story | undefined {
  const wait = latest[0] && system.waitOf?.(latest[0].partition);
  return wait && waiting(wait);
}

/** A commit, an abort or a takeover leads until something newer has happened. */
export function transactionNews({
  system,
  topic,
  producers,
  groups,
  happenings,
  isFresh,
}: Situation): Story | undefined {
  const told = system.transactionStory?.(topic, producers, isFresh).news;
  const isLatest =
    told && !happenings.some((each) => each.id > told.happening.id && isNews(each) && concernsTopic(each, groups));
  return isLatest ? { ...waiting(told), isTrouble: told.failure !== undefined } : undefined;
}

export function openTransaction({ system, topic, producers, isFresh }: Situation): Story | undefined {
  const told = system.transactionStory?.(topic, producers, isFresh).state;
  return told && { ...waiting(told), isTrouble: told.failure !== undefined };
}

/** A real producer's partitioner and linger cannot be seen, so only its batches are described. */
export function realTraffic({ latest }: Situation): Story | undefined {
  const [batch] = latest;
  if (batch?.producer.clientId === undefined) return undefined;
  const { producer, count, partition } = batch;
  return {
    text: `${producer.clientId || 'A real client'} last sent a batch of ${counted(count, 'record')}, to partition ${partition.index}.`,
    hint: 'A broker sees only finished batches: the client chose the partition, and how long to wait.',
  };
}
