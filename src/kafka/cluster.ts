// The state that all brokers share, and the controller, which fences brokers and places topics in no time.
// Clients reach it only through `transport.ts`.

import { Broker } from '../cluster/broker';
import { Cluster } from '../cluster/cluster';
import type { GroupState } from '../cluster/group-state';
import type { SystemName } from '../cluster/system-names';
import type { Partition } from '../cluster/topic';
import type { TransactionStatus } from '../cluster/transactions';
import type { World } from '../cluster/world';
import type { Random } from '../sim/random';
import type { Timer } from '../sim/scheduler';
import type { UserError } from '../sim/user-error';
import { capitalised } from '../sim/words';
import { Codecs } from './batch-format';
import type { Properties } from './config';
import type { FullServer } from './full-server';
import { Errors, ProtocolError } from './protocol/errors';
import { isInternalTopic } from './protocol/internal-topics';
import { newUuid } from './protocol/member-id';
import { nameProblem } from './protocol/topic-partition';
import { INITIAL_BROKER_DEFAULTS } from './server/broker-defaults';
import type { GroupCoordinator } from './server/groups/coordinator';
import { InternalPartition } from './server/internal-partition';
import { createInternalTopic } from './server/internal-topics';
import { KafkaLog } from './server/log';
import { KafkaPartition } from './server/partition';
import { type Assignment, checkAssignment, placeReplicas } from './server/placement';
import { KafkaReplica } from './server/replica';
import { segmentFiles } from './server/segment-files';
import { DEFAULT_SETUP, KafkaTopic, setUpTopic, type TopicSetup } from './server/topic';
import type { TransactionCoordinators } from './server/transactions/coordinators';

const SESSION_TIMEOUT_MS = 9000;

export interface TopicRequest {
  partitions?: number;
  replicas?: number;
  assignment?: Assignment;
  setup?: TopicSetup;
}

/** Metric names cannot tell a dot from an underscore, so two topics may not differ in that alone. */
const collisionKey = (name: string): string => name.replaceAll('.', '_');

export class KafkaCluster extends Cluster<KafkaTopic> {
  /** Brokers that the controller knows to be gone. One that has just crashed is not yet among them. */
  readonly fenced = new Set<Broker>();
  /** The settings that were changed on each running broker. */
  readonly brokerSettings = new Map<Broker, Properties>();
  /** Is missing until a client connects that may need more than a plain producer does. */
  fullServer: FullServer | undefined;
  /** The settings that were changed for all brokers. */
  brokerDefaults = INITIAL_BROKER_DEFAULTS;
  readonly codecs = new Codecs();
  nextProducerId = 0;
  /** The segments of internal topics end at this size, even if their setting allows more. */
  internalSegmentBytes = Infinity;
  private readonly namesByCollisionKey = new Map<string, string>();
  /** The brokers that have crashed since they last started, each with the timer that will fence it. */
  private readonly crashes = new Map<Broker, Timer | undefined>();
  private readonly random: Random;
  /** Internal topics have their own stream, so that starting a consumer does not move the user's next topic. */
  private readonly internalRandom: Random;

  constructor(world: World, system: SystemName = 'kafka', brokerCount = 3) {
    super(world, system, brokerCount);
    this.random = world.newRandom(`${system} controller`);
    this.internalRandom = world.newRandom(`${system} internal topics`);
    world.files.sources.push(segmentFiles(this));
  }

  get coordinator(): GroupCoordinator {
    return this.requireFullServer().coordinator;
  }

  get transactionCoordinators(): TransactionCoordinators {
    return this.requireFullServer().transactionCoordinators;
  }

  requireFullServer(): FullServer {
    if (!this.fullServer) throw new Error('This client needs the full server, so it must call withFullServer first.');
    return this.fullServer;
  }

  newLog(): KafkaLog {
    return new KafkaLog();
  }

  unknownTopic(name: string): UserError {
    return new ProtocolError(Errors.UNKNOWN_TOPIC_OR_PARTITION, `Topic '${name}' does not exist.`);
  }

  createTopic(name: string, request: TopicRequest = {}): KafkaTopic {
    const { partitions = 1, replicas = 1, assignment, setup = DEFAULT_SETUP } = request;
    const problem = nameProblem(name);
    if (problem) throw new ProtocolError(Errors.INVALID_TOPIC_EXCEPTION, `Topic name is invalid: ${problem}`);
    if (this.topics.has(name)) throw new ProtocolError(Errors.TOPIC_ALREADY_EXISTS, `Topic '${name}' already exists.`);
    const twin = this.namesByCollisionKey.get(collisionKey(name));
    if (twin && this.topics.has(twin))
      throw new ProtocolError(Errors.INVALID_TOPIC_EXCEPTION, `Topic '${name}' collides with existing topic: ${twin}`);

    this.namesByCollisionKey.set(collisionKey(name), name);
    const topic = new KafkaTopic(this, name, newUuid(this.randomFor(name)), this.withDefaults(setup));
    this.addPartitions(topic, assignment?.length ?? partitions, assignment?.[0]?.length ?? replicas, assignment);
    return topic;
  }

  /** What `auto.create.topics.enable` does when a client asks for a topic that does not exist. */
  createOnDemand(name: string): KafkaTopic {
    if (isInternalTopic(name)) return createInternalTopic(this, name);
    const topic = this.createTopic(name);
    topic.madeOnDemand = this.logEvent(
      'change',
      `A client asks for ${name}, so Kafka creates it with one partition and one replica.`,
    );
    return topic;
  }

  addPartitions(topic: KafkaTopic, count: number, replicas: number, assignment?: Assignment): void {
    this.checkRoomFor(topic, count);
    const placed = assignment
      ? checkAssignment(this, assignment, replicas)
      : placeReplicas(this, count, replicas, this.randomFor(topic.name));
    this.partitionCount += placed.length;
    const Made = topic.isInternal ? InternalPartition : KafkaPartition;
    for (const brokers of placed) {
      const copies = brokers.map((broker) => new KafkaReplica(broker, this.newLog()));
      topic.partitions.push(new Made(topic, topic.partitions.length, copies));
    }
    this.topics.set(topic.name, topic);
    this.propagateChange(topic.partitions);
  }

  reconfigure(topic: KafkaTopic, setup: TopicSetup): void {
    topic.setup = this.withDefaults(setup);
    this.propagateChange(topic.partitions);
  }

  changeDefaults(defaults: Properties): void {
    const setups = [...this.topics.values()].map(
      (topic) => [topic, setUpTopic(topic.setup.overrides, defaults)] as const,
    );
    this.brokerDefaults = defaults;
    for (const [topic, setup] of setups) topic.setup = setup;
    this.propagateChange();
  }

  override groupsOf(topic: KafkaTopic): GroupState[] {
    return this.fullServer?.groupsOf(topic) ?? [];
  }

  override transactionStatus(id: string): TransactionStatus | undefined {
    return this.fullServer?.transactionCoordinators.observer.statuses.get(id);
  }

  override propagateChange(affected?: readonly Partition[]): void {
    super.propagateChange(affected);
    this.fullServer?.coordinator.afterTopicsChange();
  }

  protected newBroker(index: number): Broker {
    return new Broker(index + 1, `broker ${index + 1}`);
  }

  protected afterStop(broker: Broker, isClean: boolean): void {
    if (isClean) this.fence(broker);
    else if (!this.crashes.has(broker)) this.crashes.set(broker, this.fenceAfterSession(broker));
  }

  protected afterStart(broker: Broker): void {
    if (this.crashes.has(broker)) {
      this.crashes.get(broker)?.cancel();
      this.crashes.delete(broker);
      this.fence(broker);
      for (const { leadership } of this.partitions) leadership.distrust(broker);
    }
    broker.isUp = true;
    this.fenced.delete(broker);
    for (const { leadership } of this.partitions) leadership.fillVacancy();
  }

  private withDefaults(setup: TopicSetup): TopicSetup {
    return this.brokerDefaults === INITIAL_BROKER_DEFAULTS ? setup : setUpTopic(setup.overrides, this.brokerDefaults);
  }

  private fenceAfterSession(broker: Broker): Timer | undefined {
    if (this.fenced.has(broker)) return undefined;
    return this.world.scheduler.after(SESSION_TIMEOUT_MS, () => {
      this.logEvent('change', `${capitalised(broker.name)} has been silent for 9 s, so the controller gives up on it.`);
      this.fence(broker);
      this.propagateChange();
    });
  }

  private fence(broker: Broker): void {
    this.fenced.add(broker);
    for (const { leadership } of this.partitions) leadership.evict(broker);
  }

  private randomFor(topicName: string): Random {
    return isInternalTopic(topicName) ? this.internalRandom : this.random;
  }
}

export const kafkaIn = (world: World): KafkaCluster => world.cluster('kafka', KafkaCluster);
