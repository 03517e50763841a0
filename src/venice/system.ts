import type { Field, ProducerPlan, System } from '../cluster/system';
import type { World } from '../cluster/world';
import { readProperties } from '../kafka/config';
import { SETTING_OPTIONS } from '../kafka/system';
import { type OptionValues, option, wholeNumber } from '../shell/options';
import { sleep, type Task } from '../sim/task';
import { UserError } from '../sim/user-error';
import { utf8 } from '../wire/bytes';
import { CLUSTER_NAME, veniceIn } from './cluster';
import { partitionOfAvroKey } from './partitioner';
import { prerequisitesOf } from './prerequisites';
import { OnlineProducer, type RequestReader } from './producer';
import { ONLINE_SETTINGS, resolveOnlineSettings } from './producer-settings';
import { CONTROLLER_URL, KEY_SCHEMA_FILE, ROUTER_URL, VALUE_SCHEMA_FILE } from './samples';
import { REFRESH_SECONDS, THREADS } from './setting-names';
import { placeOfTopic } from './topic-names';
import { requestOfJsonLine, requestOfRecord, textOfKey, WriteEncoder } from './write-encoder';

export const REGION_OPTION = option('--region <N>', wholeNumber(0), { help: 'Whose router to use', default: '0' });

const PRODUCER_OPTIONS = { region: REGION_OPTION, ...SETTING_OPTIONS };

export type ProducerOptions = OptionValues<typeof PRODUCER_OPTIONS> & { json?: boolean };

export interface OnlinePlan extends ProducerPlan {
  open(): Task<OnlineProducer>;
}

/** A producer asks the router three times, a second apart, before it gives up. */
const RETRIES_MS = 2000;

/** `name` is a store's, or that of its topic in some region. */
export function* planProducer(world: World, name: string, options: ProducerOptions): Task<OnlinePlan> {
  const cluster = veniceIn(world);
  const given = yield* readProperties(world.files, options.config, options.settings);
  const settings = resolveOnlineSettings(given, cluster.like);
  const { store: storeName, region: regionId = options.region } = cluster.stores.has(name)
    ? { store: name }
    : placeOfTopic(name);
  const store = cluster.store(storeName);
  const readRequest: RequestReader = (record) =>
    options.json ? requestOfJsonLine(record.value.toText()!) : requestOfRecord(record);
  return {
    settings: settings.effective,
    *open() {
      const region = cluster.reach(regionId);
      const broken = prerequisitesOf(store).find(({ state }) => state === 'broken');
      if (!broken) return new OnlineProducer(store, region, settings, readRequest);
      if (broken.name !== 'partitioner') yield* sleep(RETRIES_MS);
      throw new UserError(broken.refusal);
    },
    forecast(running) {
      const encoder = running instanceof OnlineProducer ? running.encoder.copy() : new WriteEncoder(store);
      return (record) => {
        try {
          const request = readRequest(record);
          if (!request) return null;
          // A JSON line holds its own key, which whoever asks may want to show.
          record.key.cover(utf8(textOfKey(request.key)));
          return partitionOfAvroKey(encoder.encode(request).key, store.settings.partitionCount);
        } catch (error) {
          if (error instanceof UserError) return error.message;
          throw error;
        }
      };
    },
    realCommand: ({ file }) => ({
      groups: [
        ['venice-producer', '--store', storeName],
        ['--veniceUrl', ROUTER_URL],
        ['--file', file],
      ],
      differences: ['The real tool awaits each write, and has no way to give a timestamp.'],
    }),
  };
}

const field = (name: keyof typeof ONLINE_SETTINGS, label: string, more: Partial<Field>): Field => {
  const { help, initial } = ONLINE_SETTINGS[name];
  return { name, label, help, initial, ...more };
};

export const VENICE: System<typeof PRODUCER_OPTIONS> = {
  clusterIn: veniceIn,
  producerOptions: PRODUCER_OPTIONS,
  planProducer,
  fields: () => [
    field(THREADS, 'Threads', { stops: ['1', '2', '4', '10', '100', '1000'] }),
    field(REFRESH_SECONDS, 'Schema refresh', { unit: 's', stops: ['1', '10', '60', '300', '3600'] }),
  ],
  fieldArguments: (name, value) => (name === 'json' ? ['--json'] : ['-X', `${name}=${value}`]),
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
