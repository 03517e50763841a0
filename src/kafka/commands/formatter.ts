// Follows DefaultMessageFormatter and OffsetsMessageFormatter.

import type { PositionedBatch } from '../../cluster/log';
import type { StoredRecords } from '../../cluster/stored-records';
import type { World } from '../../cluster/world';
import type { Task } from '../../sim/task';
import { utf8 } from '../../wire/bytes';
import type { Span } from '../../wire/span';
import type { ByteWriter } from '../../wire/writer';
import { isTrue, type Properties } from '../config';
import { OFFSETS_TOPIC } from '../protocol/internal-topics';
import { offsetRecordJson } from '../protocol/offset-records';
import type { TopicPartition } from '../protocol/topic-partition';
import { AS_STORED, type Deserialize, loadDeserializer } from '../serializers';

type Fetched = StoredRecords<PositionedBatch>;

export interface Formatter {
  (stored: Fetched, text: ByteWriter, partition: TopicPartition): void;
  /** Set if a record with a value is printed as only that value's bytes and a line feed. */
  printsValueLines?: boolean;
}

export const timestampKind = (hasAppendTime: boolean): string => (hasAppendTime ? 'LogAppendTime' : 'CreateTime');

/** The real formatter puts nothing between its records, and passes over those that hold no offset. */
export const formatOffsetRecord: Formatter = ({ record: { key, value } }, text, { topic }) => {
  if (topic === OFFSETS_TOPIC) text.writeText(offsetRecordJson(key.toBytes(), value.isNull ? null : value.toBytes()));
};

export function* loadFormatter(world: World, given: Properties): Task<Formatter> {
  const keySeparator = given.get('key.separator') ?? '\t';
  const lineSeparator = given.get('line.separator') ?? '\n';
  const headerSeparator = given.get('headers.separator') ?? ',';
  const nullLiteral = given.get('null.literal') ?? 'null';

  const words =
    (word: (stored: Fetched, partition: TopicPartition) => string): Formatter =>
    (stored, text, partition) =>
      text.writeText(word(stored, partition));
  const content =
    (pick: (stored: Fetched) => Span, deserialize: Deserialize): Formatter =>
    (stored, text, { topic }) => {
      const part = pick(stored);
      if (part.isNull) text.writeText(nullLiteral);
      else text.writeSpan(deserialize(part, topic));
    };
  const headers: Formatter = ({ record }, text) => {
    if (record.headers.length === 0) text.writeText('NO_HEADERS');
    for (const [index, [name, value]] of record.headers.entries()) {
      if (index > 0) text.writeText(headerSeparator);
      text.writeBytes(name);
      text.writeText(':');
      text.writeBytes(value ?? utf8(nullLiteral));
    }
  };

  const keyDeserializer = yield* loadDeserializer(world, 'key', given);
  const valueDeserializer = yield* loadDeserializer(world, 'value', given);
  const all: Record<string, Formatter> = {
    timestamp: words(({ hasAppendTime, timestamp }) => `${timestampKind(hasAppendTime)}:${timestamp}`),
    partition: words((_, { partition }) => `Partition:${partition}`),
    offset: words(({ offset }) => `Offset:${offset}`),
    // The tool drops both of these before its formatter sees the record.
    delivery: words(() => 'Delivery:NOT_PRESENT'),
    epoch: words(() => 'Epoch:NOT_PRESENT'),
    headers,
    key: content(({ record }) => record.key, keyDeserializer),
    value: content(({ record }) => record.value, valueDeserializer),
  };
  const fields = Object.keys(all)
    .filter((name) => isTrue(given.get(`print.${name}`) ?? String(name === 'value')))
    .map((name) => all[name]!);
  const format: Formatter = (stored, text, partition) => {
    for (let index = 0; index < fields.length; index++) {
      fields[index]!(stored, text, partition);
      text.writeText(index === fields.length - 1 ? lineSeparator : keySeparator);
    }
  };
  format.printsValueLines =
    fields.length === 1 && fields[0] === all.value && valueDeserializer === AS_STORED && lineSeparator === '\n';
  return format;
}
