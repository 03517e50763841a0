// Each system's own words, and what the page starts it with.

import type { SystemName } from '../cluster/system-names';
import type { Draft } from '../features/panel/draft';
import { ACCOUNT_LINES } from '../fluvio/account-lines';
import { LIMITS } from '../sim/limits';
import { MEMBER_WRITES } from '../venice/sample-writes';

export const FIRST_TOPIC = 'demo';

interface SystemWords {
  title: string;
  broker: string;
  /** Run when the system is chosen and has no topic. */
  firstCommands: string[][];
  /** What the producer panel holds at first. Systems with the same object here can share their typed records. */
  records: FirstRecords;
  /** Producer settings that the panel always gives, and has no field for. */
  fixedSettings?: Draft['settings'];
  /** The column of the partition table that says how its replicas stand, and that column's title. */
  syncColumn: ['status' | 'inSync', string];
  /** What the cluster's size counts, as `lab cluster` names it, and the most that there can be. */
  size: { flag: string; most: number };
  /** Set if its docs and its current code differ, so that the cluster can follow either. It says how they differ. */
  likenessHint?: string;
  /** Whether it has stores, and so brings panes of its own in the place of the shared ones. */
  hasStores?: boolean;
  /** Whether its clients take a properties file and serializers, and its topics a configuration. */
  hasProperties?: boolean;
  /** Whether its consumers read records above HW unless they ask not to. */
  readsPastHw?: boolean;
  /** Whether the members of a group share a topic's partitions. Else a consumer only saves its offsets under a name. */
  sharesPartitions?: boolean;
}

type FirstRecords = Pick<Draft, 'text' | 'keyMode' | 'key' | 'separator' | 'shape' | 'awaitEach'>;

const BROKERS = { flag: 'brokers', most: LIMITS.brokers };

const KEYED_LINES: FirstRecords = {
  text: ACCOUNT_LINES.trimEnd(),
  keyMode: 'separator',
  key: 'rafael',
  separator: ':',
  shape: 'lines',
  awaitEach: false,
};

export const SYSTEMS: Record<SystemName, SystemWords> = {
  fluvio: {
    title: 'Fluvio',
    broker: 'SPU',
    size: BROKERS,
    syncColumn: ['status', 'RESOLUTION'],
    likenessHint:
      'The docs linger for 100 ms and number SPUs from 0. Fluvio 0.18.1 does not linger, and starts at 5001.',
    records: KEYED_LINES,
    readsPastHw: true,
    firstCommands: [['fluvio', 'topic', 'create', FIRST_TOPIC, '-p', '5']],
  },
  kafka: {
    title: 'Kafka',
    broker: 'broker',
    size: BROKERS,
    hasProperties: true,
    syncColumn: ['inSync', 'ISR'],
    sharesPartitions: true,
    records: KEYED_LINES,
    firstCommands: [
      ['kafka-topics', '--bootstrap-server', 'localhost:9092', '--create', '--topic', FIRST_TOPIC, '--partitions', '5'],
    ],
  },
  venice: {
    title: 'Venice',
    broker: 'region',
    size: { flag: 'regions', most: 3 },
    hasStores: true,
    syncColumn: ['inSync', 'ISR'],
    likenessHint:
      "In the docs the producer's threads can reorder one key's writes. The current code keeps them in order.",
    // The online producer reads each line as JSON itself, so the panel hands the lines over whole.
    records: { ...KEYED_LINES, text: MEMBER_WRITES.trimEnd(), keyMode: 'none', awaitEach: true },
    fixedSettings: { json: '' },
    firstCommands: [
      '--new-store --key-schema-file sample-data/schema/keySchema.avsc --value-schema-file member.avsc',
      '--update-store --partition-count 3 --hybrid-rewind-seconds 86400 --hybrid-offset-lag 1000 --write-computation-enabled true --native-replication-enabled true --active-active-replication-enabled true',
      '--empty-push --push-id push-1 --store-size 1000',
    ].map((flags) => ['venice-admin', ...flags.split(' '), '--store', FIRST_TOPIC, '--flat-json']),
  },
};

export const SYSTEM_TITLES = Object.fromEntries(Object.entries(SYSTEMS).map(([name, { title }]) => [name, title]));

export const firstActions = (system: SystemName): { kind: 'run'; argv: string[] }[] =>
  SYSTEMS[system].firstCommands.map((argv) => ({ kind: 'run', argv }));
