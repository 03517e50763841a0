import { Replica } from '../../cluster/topic';
import type { Fetcher } from './fetcher';
import type { KafkaLog } from './log';

export const UNKNOWN_OFFSET = -1;

export class KafkaReplica extends Replica {
  declare log: KafkaLog;
  /** Its fetch loop, while it follows a leader that it can reach. */
  fetcher: Fetcher | undefined;
  /** Its LEO as the leader knows it: the offset of its last fetch. */
  fetchedOffset = 0;
  /** When the leader last knew it to have everything. */
  caughtUpAt = 0;
}
