// Loads the serializers that turn a record's key and value into bytes, and the deserializers that turn them back.
import type { OutgoingRecord } from '../../cluster/producer';
import type { World } from '../../cluster/world';
import { notSimulated } from '../../shell/arguments';
import { fromHost, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { utf8 } from '../../wire/bytes';
import type { RecordFields } from '../../wire/record';
import { Span } from '../../wire/span';
import { isTrue, type Properties } from '../config';
import { ConfigError, exception } from '../errors';
import {
  type Format,
  formatOfClass,
  isPlain,
  needsSchema,
  PARTS,
  type Part,
  readerSetting,
  SHOWS_ZEROS,
} from './classes';

/** Gives the fields to store, and leaves `record` as it is. A `UserError` refuses the record. */
type Serialize = (record: OutgoingRecord) => RecordFields;

/** Picks a partition for a serialized record. A `UserError` refuses the record. */
export type CustomPartitioner = (record: RecordFields, partitionCount: number) => number;

export interface Plugins {
  serialize: Serialize;
  /** Collects the spare fields that Avro's strict reader has dropped. */
  skippedFields?: Set<string>;
  /** This is set when `partitioner.class` names a partitioner that is not one of Kafka's own. */
  partition?: CustomPartitioner;
}

export interface LoadedPlugins {
  /** The plugins read these settings, in addition to the producer's own. */
  settingNames: readonly string[];
  /** Plugins that are made for a forecast must change nothing in the simulation. */
  create(purpose: 'send' | 'forecast'): Plugins;
}

/** Gives the text to print for a stored key or value that is not null. A `UserError` ends the consumer. */
export type Deserialize = (stored: Span, topic: string) => Span;

function formatIn(given: Properties, part: Part, role: 'Serializer' | 'Deserializer'): Format {
  const name = `${part}.${role.toLowerCase()}`;
  const className = (given.get(readerSetting(part)) ?? given.get(name))?.trim();
  if (className === undefined) return 'string';
  const format = formatOfClass(className, role);
  if (format) return format;
  if (/^(org\.apache\.kafka\.common\.serialization|io\.confluent)\./.test(className) && className.endsWith(role))
    throw notSimulated(className);
  throw new ConfigError(`Invalid value ${className} for configuration ${name}: Class ${className} could not be found.`);
}

export function* loadPlugins(world: World, topic: string, given: Properties): Task<LoadedPlugins> {
  const formats = { key: formatIn(given, 'key', 'Serializer'), value: formatIn(given, 'value', 'Serializer') };
  const isText = (part: Part): boolean =>
    isPlain(formats[part]) && ![...given.keys()].some((name) => name.startsWith(`${part}.schema`));
  if (PARTS.every(isText)) return { settingNames: [], create: () => ({ serialize: (record) => record }) };
  const { loadSerializers } = yield* fromHost(import('./serialize'));
  return yield* loadSerializers(world, topic, given, formats);
}

export const AS_STORED: Deserialize = (stored) => stored;

/** `given` holds the console consumer's formatter properties. */
export function* loadDeserializer(world: World, part: Part, given: Properties): Task<Deserialize> {
  const format = formatIn(given, part, 'Deserializer');
  if (isPlain(format)) return AS_STORED;
  const { deserialize, schemaIdOf } = yield* fromHost(import('./decode'));
  const showsId = needsSchema(format) && isTrue(given.get('print.schema.ids'));
  const idSeparator = given.get('schema.id.separator') ?? '\t';
  return (stored) => {
    try {
      const bytes = stored.toBytes();
      return Span.of(
        utf8(
          deserialize(world, format, bytes, given.has(SHOWS_ZEROS)) + (showsId ? idSeparator + schemaIdOf(bytes) : ''),
        ),
      );
    } catch (error) {
      throw error instanceof UserError ? new UserError(exception('Serialization', error.message)) : error;
    }
  };
}
