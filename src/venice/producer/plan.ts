import type { OutgoingRecord } from '../../cluster/producer';
import type { ProducerPlan } from '../../cluster/system';
import type { World } from '../../cluster/world';
import { readProperties } from '../../kafka/config';
import { sleep, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { utf8 } from '../../wire/bytes';
import { veniceIn } from '../cluster';
import { ROUTER_URL } from '../samples';
import { prerequisitesOf } from '../server/prerequisites';
import { placeOfTopic } from '../topic-names';
import { partitionOfAvroKey } from './partitioner';
import { OnlineProducer, type RequestReader } from './producer';
import { type ProducerOptions, resolveOnlineSettings } from './settings';
import { requestOfJsonLine, requestOfRecord, textOfKey, WriteEncoder } from './write-encoder';

export interface OnlinePlan extends ProducerPlan {
  open(): Task<OnlineProducer>;
  /** Writes a record as a line for the real tool. Returns undefined for a record that is refused or skipped. */
  toolLine(record: OutgoingRecord): string | undefined;
}

/** A producer asks the router three times, a second apart, before it gives up. */
const RETRIES_MS = 2000;

/** `name` is a store's, or that of its topic in some region. */
export function* planProducer(world: World, name: string, options: ProducerOptions): Task<OnlinePlan> {
  const cluster = veniceIn(world);
  const given = yield* readProperties(world.files, options.config, options.settings);
  const settings = resolveOnlineSettings(given, cluster.like);
  const { store: storeName, region: regionId = options.region ?? 0 } = cluster.stores.has(name)
    ? { store: name }
    : placeOfTopic(name);
  if (regionId !== (options.region ?? regionId))
    throw new UserError(`${name} is in region ${regionId}, and --region names ${options.region}.`, 2);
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
      // A changed setting reaches the topic only with the next push.
      const partitionCount = store.realTime[0]?.partitions.length ?? store.settings.partitionCount;
      return (record) => {
        const request = readRequest(record);
        if (!request) return null;
        try {
          // A JSON line holds its own key, so the record is given that key for the preview to show.
          record.key.cover(utf8(textOfKey(request.key)));
          return partitionOfAvroKey(encoder.encode(request).key, partitionCount);
        } catch (error) {
          if (error instanceof UserError) return error.message;
          throw error;
        }
      };
    },
    toolLine(record) {
      try {
        const request = readRequest(record);
        return request && new WriteEncoder(store).toolLine(request);
      } catch (error) {
        if (error instanceof UserError) return undefined;
        throw error;
      }
    },
    realCommand: ({ file }) => ({
      groups: [
        ['venice-producer', '--store', storeName],
        ['--veniceUrl', ROUTER_URL],
        ...(regionId === 0 ? [] : [['--region', String(regionId)]]),
        ['--file', file],
      ],
      differences: [
        'The real tool awaits each write, and has no way to give a timestamp.',
        'In a put it needs every field, even one that has a default.',
        ...(regionId === 0 ? [] : ["The real tool has no --region. Give it the URL of that region's router."]),
      ],
    }),
  };
}
