// What became of every record. It is read from the logs, so no rule of the model can forget to report a loss.
import { total } from '../sim/total';
import type { Batch } from './batch';
import type { Entry } from './log';
import type { Producer } from './producer';
import type { Partition, Topic } from './topic';

export interface Audit {
  sent: number;
  acked: number;
  failed: number;
  pending: number;
  abandoned: number;
  stored: number;
  lost: number;
  removed: number;
  duplicated: number;
  reordered: number;
}

export interface Findings {
  stored: number;
  lost: Batch[];
  /** The copies after the first. */
  duplicated: Entry[];
  /** Stored after records that their producer sent later. */
  reordered: Entry[];
}

const usersIn = ({ packed, origin }: Entry): number => packed.count - origin.controlCount;

function examine(partition: Partition): Findings {
  const findings: Findings = { stored: 0, lost: [], duplicated: [], reordered: [] };
  const present = new Set<Batch>();
  const latestSends = new Map<Producer, number>();
  for (const entry of partition.lastLeader.log.entries) {
    const { origin } = entry;
    findings.stored += usersIn(entry);
    if (present.has(origin)) findings.duplicated.push(entry);
    else if (origin.firstSendNumber < (latestSends.get(origin.producer) ?? 0)) findings.reordered.push(entry);
    else latestSends.set(origin.producer, origin.firstSendNumber);
    present.add(origin);
  }
  if (!partition.liveLeader)
    for (const { log } of partition.successors) for (const { origin } of log.entries) present.add(origin);
  // A batch that asked for no answer counts as acknowledged while it is still on the wire.
  for (const { kind, to, batches = [], isDropped } of partition.topic.cluster.world.network.flights) {
    if (kind === 'request' && to!.isUp && !isDropped) for (const batch of batches) present.add(batch);
  }
  findings.lost = partition.batches.filter(
    (batch) => batch.outcome === 'acked' && !batch.wasCleaned && !present.has(batch),
  );
  return findings;
}

const known = new WeakMap<Partition, { version: number; findings: Findings }>();

export function findingsOf(partition: Partition): Findings {
  const { version } = partition;
  if (known.get(partition)?.version !== version) known.set(partition, { version, findings: examine(partition) });
  return known.get(partition)!.findings;
}

export function audit(topic: Topic): Audit {
  const { acked, failed, abandoned } = topic.outcomes;
  const pending = total(topic.cluster.producers, ({ unfinished }) =>
    total(unfinished, (batch) => (batch.partition.topic === topic ? batch.userCount : 0)),
  );
  const findings = topic.partitions.map(findingsOf);
  return {
    sent: acked + failed + pending + abandoned,
    acked,
    failed,
    pending,
    abandoned,
    stored: total(findings, ({ stored }) => stored),
    lost: total(findings, ({ lost }) => total(lost, ({ userCount }) => userCount)),
    removed: total(topic.partitions, ({ removedRecords }) => removedRecords),
    duplicated: total(findings, ({ duplicated }) => total(duplicated, usersIn)),
    reordered: total(findings, ({ reordered }) => total(reordered, usersIn)) + topic.outcomes.overtaken,
  };
}
