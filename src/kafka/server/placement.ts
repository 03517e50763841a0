// Follows StripedReplicaPlacer, without racks.
import type { Broker } from '../../cluster/broker';
import type { Random } from '../../sim/random';
import type { Assignment, KafkaCluster } from '../cluster';
import { ApiError } from '../errors';

const rotated = <T>(items: readonly T[], start: number): T[] =>
  items.map((_, index) => items[(start + index) % items.length]!);

export function placeReplicas(cluster: KafkaCluster, count: number, replicas: number, random: Random): Broker[][] {
  const { brokers, fenced } = cluster;
  let live = brokers.filter((broker) => !fenced.has(broker));
  const refusal = (why: string): ApiError =>
    new ApiError('InvalidReplicationFactor', `Unable to replicate the partition ${replicas} time(s): ${why}`);
  if (live.length === 0) throw refusal('All brokers are currently fenced.');
  if (replicas > brokers.length) {
    throw refusal(
      `The target replication factor of ${replicas} cannot be reached because only ${brokers.length} broker(s) are registered or some brokers have all their log directories cordoned.`,
    );
  }
  const start = random.below(live.length);
  return Array.from({ length: count }, (_, index) => {
    if (index > 0 && index % live.length === 0) live = random.shuffled(live);
    return [...rotated(live, start + index), ...rotated([...fenced], index)].slice(0, replicas);
  });
}

export function checkAssignment(
  { brokers, fenced }: KafkaCluster,
  assignment: Assignment,
  replicas: number,
): Broker[][] {
  const refusal = (reason: string): ApiError => new ApiError('InvalidReplicaAssignment', reason);
  return assignment.map((ids, index) => {
    const placed = ids.map((id) => {
      const broker = brokers.find((known) => known.id === id);
      if (broker) return broker;
      throw refusal(`The manual partition assignment includes broker ${id}, but no such broker is registered.`);
    });
    if (ids.length !== replicas) {
      throw refusal(
        `The manual partition assignment includes a partition with ${ids.length} replica(s), but this is not consistent with previous partitions, which have ${replicas} replica(s).`,
      );
    }
    if (placed.some((broker) => !fenced.has(broker))) return placed;
    throw refusal(
      `All brokers specified in the manual partition assignment for partition ${index} are fenced or in controlled shutdown.`,
    );
  });
}
