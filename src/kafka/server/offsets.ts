import { StoredRecords } from '../../cluster/stored-records';
import type { KafkaPartition } from './partition';

/** The first committed record that is stamped `timestamp` or later. */
export function offsetAtTime({ lastLeader: { log, hw } }: KafkaPartition, timestamp: number): number | undefined {
  const entry = log.entries.find(({ maxTimestamp, packed }) => maxTimestamp >= timestamp && packed.count > 0);
  if (!entry || entry.baseOffset >= hw) return undefined;
  const stored = new StoredRecords(entry);
  while (stored.next() && stored.timestamp < timestamp);
  return stored.offset;
}
