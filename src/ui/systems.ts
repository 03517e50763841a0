// Each system's own words, and what the page starts it with.
import type { SystemName } from '../cluster/system-names';
import { type Action, DEFAULT_SEED, type Scenario } from '../engine/scenario';

export const FIRST_TOPIC = 'demo';

interface SystemWords {
  title: string;
  broker: string;
  /** Run when the system is chosen and has no topic. */
  firstCommands: string[][];
}

export const SYSTEMS: Record<SystemName, SystemWords> = {
  fluvio: { title: 'Fluvio', broker: 'SPU', firstCommands: [['fluvio', 'topic', 'create', FIRST_TOPIC, '-p', '5']] },
  kafka: {
    title: 'Kafka',
    broker: 'broker',
    firstCommands: [
      ['kafka-topics', '--bootstrap-server', 'localhost:9092', '--create', '--topic', FIRST_TOPIC, '--partitions', '5'],
    ],
  },
  venice: {
    title: 'Venice',
    broker: 'region',
    firstCommands: [
      '--new-store --key-schema-file sample-data/schema/keySchema.avsc --value-schema-file member.avsc',
      '--update-store --partition-count 3 --hybrid-rewind-seconds 86400 --hybrid-offset-lag 1000 --write-computation-enabled true --native-replication-enabled true --active-active-replication-enabled true',
      '--empty-push --push-id push-1 --store-size 1000',
    ].map((flags) => ['venice-admin', ...flags.split(' '), '--store', FIRST_TOPIC, '--flat-json']),
  },
};

export const firstActions = (system: SystemName): Action[] =>
  SYSTEMS[system].firstCommands.map((argv) => ({ kind: 'run', argv }));

export const firstScenario = (system: SystemName): Scenario => ({
  seed: DEFAULT_SEED,
  steps: firstActions(system).map((action) => ({ at: 0, ...action })),
});
