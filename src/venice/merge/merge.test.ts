import avsc from 'avsc';
import { expect, test } from 'vitest';
import { CONFLICTS } from '../../testing/venice-vectors';
import { datumToJson, decodeDatum, parseSchema } from '../../wire/avro';
import { bytesFromHex, hexOf, NO_BYTES } from '../../wire/bytes';
import { ValueSchema } from '../schemas/value-schema';
import { fromJson, serialize } from '../schemas/values';
import { byteBufferHash, Resolver, ruleFor } from '.';

/** Applies writes to one key, and gives what each one left. */
function keyIn(schemaJson, rule) {
  const text = JSON.stringify(schemaJson);
  const schema = new ValueSchema(1, text, parseSchema(text));
  const { type, updates } = schema;
  const key = {};
  return ({ op, value, ts, region = 0 }) => {
    const bytes =
      op === 'put'
        ? serialize(type, fromJson(type, value))
        : op === 'update'
          ? updates.encode(updates.fromJson(value))
          : NO_BYTES;
    const write = { operation: op, bytes, schemaId: 1 };
    const { stored, rulings } = new Resolver([schema]).resolve(rule, key.state, write, { time: ts, region });
    key.state = stored ?? key.state;
    const after = key.state?.value ? JSON.parse(datumToJson(type, decodeDatum(type, key.state.value), 'plain')) : null;
    return { payloadHex: hexOf(bytes), ignored: !stored, after, rulings, metadata: key.state?.metadata };
  };
}

test.each(CONFLICTS)('$name', ({ schema, activeActive, writeCompute, ops }) => {
  const apply = keyIn(schema, ruleFor(activeActive, writeCompute));
  for (const op of ops) {
    const { rulings, metadata, ...result } = apply(op);
    expect(result).toEqual({ payloadHex: op.payloadHex ?? '', ignored: op.ignored, after: op.after });
    expect(rulings.some(({ isAccepted }) => isAccepted)).toBe(!op.ignored);
  }
});

test("the hash that settles a tie is Java's", () => {
  expect(['04617a', '047a61'].map((hex) => byteBufferHash(bytesFromHex(hex)))).toEqual([150044, 126794]);
});

test.each(['field', 'log order'])('a list that may be null takes additions under the %s rule', (rule) => {
  const tags = { name: 'tags', type: ['null', { type: 'array', items: 'string' }], default: null };
  const apply = keyIn({ type: 'record', name: 'Post', fields: [tags] }, rule);
  // The branches are NoOp, null, the list's operations and the list.
  expect(apply({ op: 'update', ts: 1, value: { tags: { $addToList: ['a'] } } })).toMatchObject({
    payloadHex: '040202610000',
    after: { tags: ['a'] },
  });
  expect(apply({ op: 'update', ts: 2, value: { tags: null } })).toMatchObject({
    payloadHex: '02',
    after: { tags: null },
  });
});

test("a list's metadata is Avro in Venice's schema, and names each removed element once, oldest first", () => {
  const arrayOf = (items) => ({ type: 'array', items });
  const recordOf = (name, fields) => ({
    type: 'record',
    name,
    fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
  });
  // The fields are those of RmdSchemaGeneratorV1.java and CollectionRmdTimestamp.java.
  const collection = recordOf('Collection', {
    topLevelFieldTimestamp: 'long',
    topLevelColoID: 'int',
    putOnlyPartLength: 'int',
    activeElementsTimestamps: arrayOf('long'),
    deletedElementsIdentities: arrayOf('string'),
    deletedElementsTimestamps: arrayOf('long'),
  });
  const metadataType = avsc.Type.forSchema(
    recordOf('Metadata', {
      timestamp: ['long', recordOf('PerField', { tags: collection })],
      replication_checkpoint_vector: arrayOf('long'),
    }),
  );
  const tags = { name: 'tags', type: arrayOf('string'), default: [] };
  const apply = keyIn({ type: 'record', name: 'Post', fields: [tags] }, 'field');
  const long = 'x'.repeat(200);
  const changes = [
    [100, { $removeFromList: ['a', long] }],
    [20_000, { $removeFromList: ['c', 'b'] }],
    [20_001, { $addToList: ['new'] }],
    [150, { $removeFromList: ['late'] }],
    [30_000, { $addToList: ['b'] }],
    [30_001, { $removeFromList: ['a'] }],
    [30_002, { $removeFromList: ['z'] }],
  ];
  const { metadata } = changes.map(([ts, change]) => apply({ op: 'update', ts, value: { tags: change } })).at(-1);
  expect(metadataType.fromBuffer(Buffer.from(metadata)).timestamp.tags).toMatchObject({
    activeElementsTimestamps: [20_001, 30_000],
    deletedElementsIdentities: [long, 'late', 'c', 'a', 'z'],
    deletedElementsTimestamps: [100, 150, 20_000, 30_001, 30_002],
  });
});
