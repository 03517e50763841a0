// The one place where a record's key and value become bytes, and bytes become text again.
import type { OutgoingRecord } from '../../cluster/producer';
import type { World } from '../../cluster/world';
import { notSimulated } from '../../shell/arguments';
import type { Task } from '../../sim/task';
import type { RecordFields } from '../../wire/record';
import type { Span } from '../../wire/span';
import type { Properties } from '../config';
import { ConfigError } from '../errors';

/** Gives the fields to store, and leaves `record` as it is. A `UserError` refuses the record. */
export type Serialize = (record: OutgoingRecord) => RecordFields;

/** Picks a partition for a serialized record. A `UserError` refuses the record. */
export type CustomPartitioner = (record: RecordFields, partitionCount: number) => number;

export interface Plugins {
  serialize: Serialize;
  /** What `partitioner.class` names, when that is not one of Kafka's own. */
  partition?: CustomPartitioner;
}

export interface LoadedPlugins {
  /** The settings that they read, beyond the producer's own. */
  settingNames: readonly string[];
  /** A forecast's plugins must change nothing in the world. */
  create(purpose: 'send' | 'forecast'): Plugins;
}

/** Gives the text to print for a stored key or value that is not null. A `UserError` ends the consumer. */
export type Deserialize = (stored: Span, topic: string) => Span;

const PACKAGE = 'org.apache.kafka.common.serialization.';

function requirePlainBytes(name: string, given: Properties, suffix: string): void {
  const className = given.get(name)?.trim();
  if (className === undefined || ['String', 'ByteArray'].some((kind) => className === PACKAGE + kind + suffix)) return;
  if (className.startsWith(PACKAGE) || className.startsWith('io.confluent.')) throw notSimulated(className);
  throw new ConfigError(`Invalid value ${className} for configuration ${name}: Class ${className} could not be found.`);
}

export function* loadPlugins(_world: World, _topic: string, given: Properties): Task<LoadedPlugins> {
  for (const name of ['key.serializer', 'value.serializer']) requirePlainBytes(name, given, 'Serializer');
  return { settingNames: [], create: () => ({ serialize: (record) => record }) };
}

/** `given` holds the console consumer's formatter properties. */
export function* loadDeserializer(_world: World, part: 'key' | 'value', given: Properties): Task<Deserialize> {
  requirePlainBytes(`${part}.deserializer`, given, 'Deserializer');
  return (stored) => stored;
}
