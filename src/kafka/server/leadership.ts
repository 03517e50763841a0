// What the controller keeps for one partition: its leader, ISR and ELR. Follows PartitionChangeBuilder.
import type { Broker } from '../../cluster/broker';
import type { Timer } from '../../sim/scheduler';
import { capitalised, counted, listed } from '../../sim/words';
import type { KafkaPartition } from './partition';
import type { KafkaReplica } from './replica';

/** How often the controller looks for preferred leaders to restore, and for unclean elections to hold. */
const REVIEW_INTERVAL_MS = 300_000;

const GROUNDS = {
  isr: 'it is the first in-sync replica',
  elr: 'it has every committed record',
  preferred: 'it is the preferred leader, and in sync again',
  last: 'it led last, and no replica is known to be complete',
  unclean: 'it is not in sync, but unclean election is on',
};

const byId = (a: KafkaReplica, b: KafkaReplica): number => a.broker.id - b.broker.id;

export class Leadership {
  epoch = 0;
  isr: KafkaReplica[];
  /** The eligible leader replicas are out of the ISR, but HW has stood still since they left it. */
  elr: KafkaReplica[] = [];
  /** Counts the elections that may have lost committed records. */
  uncleanElections = 0;
  private review: Timer | undefined;

  constructor(private readonly partition: KafkaPartition) {
    this.isr = partition.replicas.filter((replica) => this.isLive(replica));
  }

  get minIsr(): number {
    return Math.min(this.partition.topic.config['min.insync.replicas'], this.partition.replicas.length);
  }

  get isUnderMinIsr(): boolean {
    return this.isr.length < this.minIsr;
  }

  /** When the controller's periodic check will next act on this partition. */
  get reviewAt(): number | undefined {
    return this.review?.pending ? this.review.time : undefined;
  }

  admit(replica: KafkaReplica): void {
    this.setIsr(
      [...this.isr, replica].sort(byId),
      `${capitalised(replica.broker.name)} has caught up, and joins the ISR`,
    );
  }

  expel(replica: KafkaReplica, why: string): void {
    const rest = this.isr.filter((member) => member !== replica);
    this.setIsr(rest, `${capitalised(replica.broker.name)} ${why}, and leaves the ISR`);
  }

  /** Takes a fenced broker out of the ISR, and elects another leader if it was leading. */
  evict(broker: Broker): void {
    const replica = this.isr.find((member) => member.broker === broker);
    if (!replica) return;
    this.expel(replica, 'is gone');
    if (replica === this.partition.leader && !this.elect(this.allowsUnclean)) this.vacate();
  }

  /** Takes a broker that is back from a crash out of the ELR, because its disk may lack what it once had. */
  distrust(broker: Broker): void {
    if (!this.elr.some((replica) => replica.broker === broker)) return;
    this.elr = this.elr.filter((replica) => replica.broker !== broker);
    this.partition.logEvent(
      'change',
      () => `${capitalised(broker.name)} did not shut down cleanly, so it leaves the ELR.`,
    );
  }

  /** Forgets replicas that the partition no longer has, and elects another leader if one of them was leading. */
  forget(gone: readonly KafkaReplica[]): void {
    const { partition } = this;
    this.isr = this.isr.filter((replica) => !gone.includes(replica));
    this.elr = this.elr.filter((replica) => !gone.includes(replica));
    if (gone.includes(partition.leader!) && !this.elect(false)) this.vacate();
  }

  fillVacancy(mayBeUnclean = this.allowsUnclean): boolean {
    return !this.partition.leader && this.elect(mayBeUnclean);
  }

  restorePreferred(): boolean {
    if (!this.canRestorePreferred) return false;
    this.install(this.partition.replicas[0]!, 'preferred');
    return true;
  }

  /** Takes account of the topic's settings, and books the periodic check if it will have something to do. */
  reconsider(): void {
    const { partition } = this;
    if (this.isr.length >= this.minIsr) this.elr = [];
    const isDue = partition.leader
      ? this.canRestorePreferred
      : this.allowsUnclean && partition.replicas.some((replica) => this.isLive(replica));
    if (!isDue || this.review?.pending) return;
    const { cluster } = partition.topic;
    const { scheduler } = cluster.world;
    const review = (): void => {
      if (partition.topic.isDeleted || !(this.restorePreferred() || this.fillVacancy())) return;
      partition.reconnect();
      partition.markChanged();
      cluster.changed.notify();
    };
    this.review = scheduler.atNextCheck(scheduler.now + 1, REVIEW_INTERVAL_MS, review, 'housekeeping');
  }

  private get allowsUnclean(): boolean {
    return this.partition.topic.config['unclean.leader.election.enable'];
  }

  private get canRestorePreferred(): boolean {
    const [preferred] = this.partition.replicas;
    return preferred !== this.partition.leader && this.isr.includes(preferred!);
  }

  private isLive({ broker }: KafkaReplica): boolean {
    return !this.partition.topic.cluster.fenced.has(broker);
  }

  private setIsr(isr: KafkaReplica[], what: string): void {
    const { partition, minIsr } = this;
    const former = [...this.elr, ...this.isr].filter((replica) => !isr.includes(replica));
    this.elr = isr.length >= minIsr ? [] : former.sort(byId);
    const kind = isr.length < this.isr.length ? 'trouble' : 'change';
    this.isr = isr;
    const members = isr.length === 0 ? 'empty' : listed(isr.map(({ broker }) => broker.id));
    const frozen =
      isr.length > 0 && isr.length < minIsr ? ` Below min.insync.replicas (${minIsr}), HW stands still.` : '';
    partition.logEvent(kind, () => `${what}, which is now ${members}.${frozen}`);
    this.reconsider();
  }

  /** Elects a leader, if one is eligible. Kafka chooses in assignment order, and never by the length of a log. */
  private elect(mayBeUnclean: boolean): boolean {
    const { replicas, lastLeader } = this.partition;
    const pools: [keyof typeof GROUNDS, readonly KafkaReplica[]][] = [
      ['isr', this.isr],
      ['elr', this.elr],
      ['last', this.elr.length === 0 ? [lastLeader] : []],
      ['unclean', mayBeUnclean ? replicas : []],
    ];
    for (const [ground, pool] of pools) {
      const winner = replicas.find((replica) => pool.includes(replica) && this.isLive(replica));
      if (!winner) continue;
      this.install(winner, ground);
      return true;
    }
    return false;
  }

  private install(winner: KafkaReplica, ground: keyof typeof GROUNDS): void {
    const { partition } = this;
    const isUnclean = ground === 'last' || ground === 'unclean';
    if (isUnclean) this.uncleanElections++;
    if (!this.isr.includes(winner)) this.isr = [winner];
    this.elr = isUnclean ? [] : this.elr.filter((replica) => replica !== winner);
    const epoch = ++this.epoch;
    const missing = partition.lastLeader.leo - winner.leo;
    const loss =
      missing > 0 ? ` It lacks the old leader's last ${missing === 1 ? 'record' : counted(missing, 'record')}.` : '';
    partition.beginEpoch(
      winner,
      partition.logEvent(
        missing > 0 || isUnclean ? 'trouble' : 'change',
        () => `${capitalised(winner.broker.name)} becomes the leader in epoch ${epoch}: ${GROUNDS[ground]}.${loss}`,
      ),
    );
  }

  private vacate(): void {
    this.epoch++;
    this.partition.leader = undefined;
    this.partition.logEvent(
      'trouble',
      () => 'No running replica is known to have every committed record, so there is no leader.',
    );
  }
}
