// Commits a member's positions: on the timer of `enable.auto.commit`, or when the application asks.
// The timer is looked at only inside a poll. A commit that would change nothing is left out, so that idling is free.
import type { Task } from '../../../sim/task';
import type { UserError } from '../../../sim/user-error';
import { ApiError } from '../../errors';
import { Errors, isRetriable } from '../../protocol/errors';
import { NO_OFFSET } from '../../protocol/fetch';
import { OFFSETS_TOPIC } from '../../protocol/internal-topics';
import { NO_EPOCH } from '../../protocol/leader-epochs';
import { partitionName } from '../../protocol/topic-partition';
import type { Transport } from '../../protocol/transport';
import { coordinatorOf } from '../coordinator';
import { commitOffsets, type PartitionOffset, sendCommit } from '../group-offsets';
import type { Membership } from './membership';
import type { Position } from './position';
import type { ConsumerConfig } from './settings';

export const offsetOf = ({ topic, partition, fetchOffset, leaderEpoch }: Position): PartitionOffset => ({
  topic,
  partition,
  offset: fetchOffset,
  leaderEpoch,
});

/** Words offsets as Java prints a map of them. */
export function describeOffsets(offsets: readonly PartitionOffset[]): string {
  const entries = offsets.map(({ offset, leaderEpoch = NO_EPOCH, ...partition }) => {
    const epoch = leaderEpoch === NO_EPOCH ? null : leaderEpoch;
    return `${partitionName(partition)}=OffsetAndMetadata{offset=${offset}, leaderEpoch=${epoch}, metadata=''}`;
  });
  return `{${entries.join(', ')}}`;
}

const isUncommitted = ({ fetchOffset, committedOffset }: Position): boolean => fetchOffset !== committedOffset;

/** A member that reads `__consumer_offsets` would otherwise read its own commit, commit that, and never come to rest. */
const isNews = (position: Position): boolean => isUncommitted(position) && position.topic !== OFFSETS_TOPIC;

interface Committing {
  readonly name: string;
  readonly config: ConsumerConfig;
  /** The owned partitions in which the consumer has a position. */
  placedPartitions(): Position[];
  wake(): void;
}

export class Committer {
  private timerDueAt = 0;
  private isInFlight = false;
  private isBlocked = false;

  constructor(
    private readonly transport: Transport,
    private readonly membership: Membership,
    private readonly consumer: Committing,
  ) {}

  get hasUncommitted(): boolean {
    return this.consumer.placedPartitions().some(isUncommitted);
  }

  private get hasNews(): boolean {
    return this.consumer.placedPartitions().some(isNews);
  }

  get canCommit(): boolean {
    return (
      !this.isBlocked &&
      this.membership.isStable &&
      coordinatorOf(this.transport, this.membership.groupId) !== undefined
    );
  }

  /** The time at which an idle poll must wake for the timer. */
  get dueAt(): number {
    return this.timerDueAt > this.now && this.hasNews ? this.timerDueAt : Infinity;
  }

  restartTimer(): void {
    this.timerDueAt = this.now + this.intervalMs;
  }

  /** Commits without waiting for the answer, if the timer has run out. `wasIdle` says that no poll has ended since the last call. */
  commitIfDue(wasIdle: boolean): void {
    const { now, intervalMs, membership, transport } = this;
    if (now < this.timerDueAt || this.isInFlight) return;
    if (!this.hasNews) {
      // A poll that waits would have seen the timer run out each time, and restarted it.
      this.timerDueAt = now + intervalMs - (wasIdle ? (now - this.timerDueAt) % intervalMs : 0);
      return;
    }
    if (!this.canCommit) return;
    this.restartTimer();
    this.isInFlight = true;
    const { offsets, confirm } = this.begin();
    sendCommit(transport, coordinatorOf(transport, membership.groupId)!, membership.metadata, offsets, (errorCode) => {
      this.isInFlight = false;
      if (errorCode === Errors.NONE) confirm();
      else if (isRetriable(errorCode)) this.retryAfterChange();
      else this.refused(membership.afterRefusedCommit(errorCode));
      this.consumer.wake();
    });
  }

  /** Commits every position and waits for the answer. Returns the exception that `commitSync` would throw, if any. */
  *commit(timeoutMs: number): Task<UserError | undefined> {
    const { membership } = this;
    const refusal = membership.commitRefusal();
    if (refusal) return this.refused(refusal);
    const { offsets, confirm } = this.begin();
    if (offsets.length === 0) return undefined;
    // A member that is put out while it waits must not be taken for an outsider, whose commit an empty group accepts.
    let sender = membership.metadata;
    const senderNow = (): typeof sender => {
      if (membership.isStable) sender = membership.metadata;
      return sender;
    };
    const backoffMs = this.consumer.config['retry.backoff.ms'];
    const errorCode = yield* commitOffsets(this.transport, senderNow, offsets, this.now + timeoutMs, backoffMs);
    if (errorCode === Errors.NONE) return void confirm();
    if (errorCode !== Errors.REQUEST_TIMED_OUT) return this.refused(membership.afterRefusedCommit(errorCode));
    this.retryAfterChange();
    this.transport.observed.logEvent('trouble', `A commit of ${this.consumer.name} times out.`);
    return new ApiError(
      'Timeout',
      `Timeout of ${timeoutMs}ms expired before successfully committing offsets ${describeOffsets(offsets)}`,
    );
  }

  private get now(): number {
    return this.transport.world.scheduler.now;
  }

  private get intervalMs(): number {
    return Math.max(1, this.consumer.config['auto.commit.interval.ms']);
  }

  /** A real client keeps trying. Trying again can help only once some log has changed, so this one waits for that. */
  private retryAfterChange(): void {
    const { listeners } = this.transport.logsChanged;
    const unblock = (): void => {
      listeners.delete(unblock);
      this.isBlocked = false;
      this.consumer.wake();
    };
    this.isBlocked = true;
    this.timerDueAt = this.now;
    listeners.add(unblock);
  }

  /** Until a commit is answered, the consumer cannot know whether the group has it. */
  private begin(): { offsets: PartitionOffset[]; confirm(): void } {
    const positions = this.consumer.placedPartitions();
    const offsets = positions.map(offsetOf);
    for (const position of positions) position.committedOffset = NO_OFFSET;
    const confirm = (): void => {
      for (const [place, position] of positions.entries()) position.committedOffset = offsets[place]!.offset;
    };
    return { offsets, confirm };
  }

  private refused(error: UserError): UserError {
    const why = this.membership.isPutOut ? 'has put it out' : 'is rebalancing';
    this.transport.observed.logEvent(
      'trouble',
      `A commit of ${this.consumer.name} is refused, because group ${this.membership.groupId} ${why}.`,
    );
    return error;
  }
}
