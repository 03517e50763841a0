import type { Field, System } from '../cluster/system';
import type { World } from '../cluster/world';
import { CLUSTER_NAME, veniceIn } from './cluster';
import { PRODUCE_RULES } from './commands/lab-produce';
import { planProducer } from './producer/plan';
import { REFRESH_SECONDS, THREADS } from './producer/setting-names';
import { ONLINE_SETTINGS, PRODUCER_OPTIONS } from './producer/settings';
import { TEXT_WRITES } from './sample-writes';
import { CONTROLLER_URL, KEY_SCHEMA_FILE, VALUE_SCHEMA_FILE } from './samples';
import { placeOfTopic, realTimeName, topicIn } from './topic-names';

const field = (name: keyof typeof ONLINE_SETTINGS, label: string, more: Partial<Field>): Field => {
  const { help, initial } = ONLINE_SETTINGS[name];
  return { name, label, help, initial, ...more };
};

/** The page shows a store in one region, and names that by the region's real-time topic, whether it exists or not. */
function resolveTopic(world: World, wish: string, shownBefore: string): string {
  const { stores, brokers } = veniceIn(world);
  const wished = placeOfTopic(wish).store;
  const store = stores.has(wished) ? wished : (stores.keys().next().value ?? wished);
  // Every region fills its own version topic, so only a real-time topic says which region the user writes in.
  const isRealTime = wish.startsWith(realTimeName(wished));
  const { region = 0 } = placeOfTopic(isRealTime ? wish : shownBefore);
  return topicIn(region < brokers.length ? region : 0, realTimeName(store));
}

export const VENICE: System<typeof PRODUCER_OPTIONS> = {
  clusterIn: veniceIn,
  sizeOption: 'regions',
  produceRules: PRODUCE_RULES,
  producerOptions: PRODUCER_OPTIONS,
  planProducer,
  resolveTopic,
  fittingSamples(world) {
    const [store] = veniceIn(world).stores.values();
    return store?.latestSchema.isText ? TEXT_WRITES : undefined;
  },
  fields: () => [
    field(THREADS, 'Threads', { stops: ['1', '2', '4', '10', '100', '1000'] }),
    field(REFRESH_SECONDS, 'Schema refresh', { unit: 's', stops: ['1', '10', '60', '300', '3600'] }),
  ],
  fieldArguments(name, value) {
    if (name === 'json') return ['--json'];
    return value.trim() === '' ? [] : ['-X', `${name}=${value}`];
  },
  createTopicCommand: (name) => [
    'create-store.sh',
    CONTROLLER_URL,
    CLUSTER_NAME,
    name,
    KEY_SCHEMA_FILE,
    VALUE_SCHEMA_FILE,
  ],
  growTopicCommand: (name, _, to) => [
    'venice-admin',
    '--update-store',
    '--store',
    name,
    '--partition-count',
    String(to),
  ],
};
