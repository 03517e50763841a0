// A store's settings, and a screenful of its keys or of one of its topics.
import type { Topic } from '../../cluster/topic';
import { total } from '../../sim/total';
import { type AvroField, datumToJson, describeType } from '../../wire/avro';
import { ruleFor } from '../merge';
import { branchesOf, collectionIn } from '../schemas/avro-shapes';
import { prerequisitesOf } from '../server/prerequisites';
import type { Store } from '../server/store';
import { recordsBetween, type StoreReader, writeOf } from './records';
import { type FieldView, type ListingRow, type ListingView, PAGE_ROWS, type StoreView, type VeniceFocus } from './view';

function fieldView(field: AvroField, { schemas }: Store): FieldView {
  const { name, type } = field;
  const collection = collectionIn(type);
  const itemType = !collection ? type : collection.kind === 'array' ? collection.items : collection.values;
  const kinds = branchesOf(itemType).map(({ kind }) => kind);
  const isAdded = field.default !== undefined && !schemas[0]!.fields.some((first) => first.name === name);
  return {
    name,
    type: describeType(type),
    shape: collection?.kind ?? 'single',
    holdsText: kinds.every((kind) => kind === 'string' || kind === 'enum' || kind === 'null'),
    isNullable: kinds.includes('null'),
    ...(isAdded && { addedWithDefault: datumToJson(type, field.default!, 'plain') }),
  };
}

export function storeViewOf(store: Store): StoreView {
  const { name, settings, current, largestVersion, keyType, latestSchema } = store;
  const { id, text, type, fields } = latestSchema;
  const isRecord = type.kind === 'record';
  return {
    name,
    settings,
    version: current && {
      number: current.number,
      settings: current.settings,
      rule: ruleFor(current.settings.isActiveActive, settings.hasWriteCompute),
    },
    largestVersion,
    prerequisites: prerequisitesOf(store),
    hasTextKeys: keyType.kind === 'string',
    hasTextValues: store.latestSchema.isText,
    schema: {
      id,
      text,
      isRecord,
      fields: (isRecord ? fields : [{ name: 'value', type }]).map((field) => fieldView(field, store)),
    },
  };
}

/** In the order in which they were first written. */
function keyRows(reader: StoreReader, region: number, first: number): ListingRow[] {
  const { keys, regions } = reader.store.current!;
  return Array.from({ length: Math.min(PAGE_ROWS, keys.count - first) }, (_, at) => {
    const number = first + at;
    const values = regions.map((ingestion) => reader.valueIn(ingestion.read(number, 0)));
    const value = values[region] ?? null;
    return {
      ...reader.keyOf(keys.bytesOf(number)),
      partition: keys.partitionOf(number),
      value,
      differs: values.some((other) => other !== value),
    };
  });
}

/** Partition by partition. */
function topicRows(reader: StoreReader, { partitions }: Topic, first: number): ListingRow[] {
  let before = 0;
  return partitions.flatMap((partition) => {
    const from = first - before;
    before += partition.lastLeader.leo;
    return recordsBetween(partition, from, from + PAGE_ROWS).map((record) => {
      const write = writeOf(record);
      return { ...reader.viewOf(record), value: write ? reader.contentOf(write) : '' };
    });
  });
}

export function listingOf(reader: StoreReader, { listing, region, page }: VeniceFocus): ListingView {
  const { current, realTime } = reader.store;
  const topic = listing === 'realTime' ? realTime[region] : current?.regions[region]?.topic;
  if (!topic) return { kind: listing, rows: [], first: 0, total: 0 };
  const count = listing === 'store' ? current!.keys.count : total(topic.partitions, ({ lastLeader }) => lastLeader.leo);
  const first = PAGE_ROWS * Math.max(0, Math.min(page, Math.ceil(count / PAGE_ROWS) - 1));
  return {
    kind: listing,
    rows: listing === 'store' ? keyRows(reader, region, first) : topicRows(reader, topic, first),
    first,
    total: count,
  };
}
