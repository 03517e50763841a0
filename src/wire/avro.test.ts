import avsc from 'avsc';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../sim/user-error';
import { datumFromJson, datumToJson, decodeDatum, encodeDatum, parseJson, parseSchema } from './avro';
import { bytesFromHex, hexOf } from './bytes';

const record = (name, fields) => ({ type: 'record', name, fields });
const schemaOf = (json) => parseSchema(JSON.stringify(json));
const encode = (type, text, unions = 'plain') => encodeDatum(type, datumFromJson(type, parseJson(text), unions));
const roundTrip = (type, text) => datumToJson(type, decodeDatum(type, encode(type, text)), 'plain');

const EVERYTHING = record('shop.Order', [
  ...['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string'].map((type) => ({
    name: `a_${type}`,
    type,
  })),
  { name: 'state', type: { type: 'enum', name: 'State', symbols: ['NEW', 'PAID'] } },
  { name: 'id', type: { type: 'fixed', name: 'Id', size: 3 } },
  { name: 'lines', type: { type: 'array', items: record('Line', [{ name: 'state', type: 'State' }]) } },
  { name: 'notes', type: { type: 'map', values: ['null', 'string', 'Line'] } },
  { name: 'at', type: { type: 'long', logicalType: 'timestamp-millis' } },
]);

test('bytes and JSON agree with avsc on random values of every type', () => {
  const theirs = avsc.Type.forSchema(EVERYTHING, { wrapUnions: true });
  const ours = schemaOf(EVERYTHING);
  for (let round = 0; round < 300; round++) {
    const value = theirs.random();
    const bytes = theirs.toBuffer(value);
    expect(hexOf(encode(ours, theirs.toString(value), 'tagged'))).toBe(hexOf(bytes));
    const printed = datumToJson(ours, decodeDatum(ours, bytes), 'tagged');
    expect(hexOf(theirs.toBuffer(theirs.fromString(printed)))).toBe(hexOf(bytes));
  }
});

test('every 64-bit long comes back exactly', () => {
  const edges = [51n, 52n, 53n].flatMap((bits) => [2n ** bits - 1n, 2n ** bits + 1n, 1n - 2n ** bits, -(2n ** bits)]);
  fc.assert(
    fc.property(
      fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
      (long) => roundTrip({ kind: 'long' }, `${long}`) === `${long}`,
    ),
    { seed: 1, examples: edges.map((edge) => [edge]) },
  );
});

test("the specification's examples", () => {
  expect(hexOf(encode(schemaOf({ type: 'array', items: 'long' }), '[3,27]'))).toBe('04063600');
  expect(hexOf(encode(schemaOf(['null', 'string']), '"a"'))).toBe('020261');
  expect(decodeDatum(schemaOf({ type: 'array', items: 'long' }), bytesFromHex('0304063600'))).toEqual([3, 27]);
});

test('text stays text', () => {
  const type = schemaOf(record('class', [{ name: '__proto__', type: { type: 'map', values: 'string' } }]));
  const text = '{"__proto__":{"__proto__":"\ufeffé","constructor":"😀"}}';
  expect(roundTrip(type, text)).toBe(text);
});

test('absent fields take their defaults, and decimals print as Java prints them', () => {
  const type = schemaOf(
    record('R', [
      { name: 'b', type: 'bytes', default: 'ÿ' },
      { name: 'n', type: ['null', 'int'], default: null },
      { name: 'f', type: 'float', default: 0.1 },
      { name: 'd', type: 'double', default: 2 },
    ]),
  );
  expect(roundTrip(type, '{}')).toBe('{"b":"ÿ","n":null,"f":0.1,"d":2.0}');
});

test.each([
  ['1e7', '1.0E7'],
  ['9999999', '9999999.0'],
  ['0.001', '0.001'],
  ['0.0001234', '1.234E-4'],
  ['-0.0', '-0.0'],
  ['1e21', '1.0E21'],
  ['-1e-7', '-1.0E-7'],
])('%s prints as in Java 17: %s', (text, printed) => {
  for (const kind of ['float', 'double']) expect(roundTrip({ kind }, text)).toBe(printed);
});

describe('a value that does not fit', () => {
  const type = schemaOf(
    record('User', [
      { name: 'age', type: 'int' },
      { name: 'id', type: ['null', 'long'], default: null },
      { name: 'pets', type: { type: 'array', items: record('Pet', [{ name: 'name', type: 'string' }]) }, default: [] },
    ]),
  );
  test.each([
    ['{"age":"7"}', 'field age must be of type int, but is "7"'],
    ['{"age":2147483648}', 'field age must be of type int'],
    ['{"age":1,"id":9223372036854775808}', 'field id must be of type null or long'],
    ['{"age":1,"pets":[{"name":"a"},{"name":3}]}', 'field pets[1].name must be of type string, but is 3'],
    ['{}', 'field age is missing'],
    ['{"age":1,"toString":2}', 'field toString is not in User'],
    ['[]', 'the value must be of type User, but is a list'],
    ['{"age":', 'it is not JSON'],
    ['['.repeat(200_000), 'nests too deeply'],
  ])('%#', (text, message) => expect(() => encode(type, text)).toThrow(message));

  test('a tagged union must name its branch', () => {
    expect(() => encode(type, '{"age":1,"id":5}', 'tagged')).toThrow('field id is a union of null or long');
  });
});

describe('a bad schema', () => {
  function doubling(fields, levels) {
    let type = record('R0', fields);
    for (let level = 1; level <= levels; level++) {
      type = record(`R${level}`, [
        { name: 'a', type, default: {} },
        { name: 'b', type: `R${level - 1}`, default: {} },
      ]);
    }
    return type;
  }
  let deep = 'int';
  for (let level = 0; level < 500; level++) deep = { type: 'array', items: deep };
  test.each([
    [record('a(){};throw 1;//', []), 'is not a valid record name'],
    [record('R', [{ name: 'a=1', type: 'int' }]), 'is not a valid field name'],
    [record('R', [{ name: 'a', type: 'int', default: 'x' }]), 'the default of field a must be of type int'],
    [record('R', [{ name: 'a', type: 'R', default: {} }]), 'a.a is missing'],
    ['constructor', 'no type named "constructor"'],
    [['int', 'int'], 'appears twice'],
    [{ type: 'map' }, 'a type is missing'],
    [doubling([], 60), 'defaults are too large'],
    [doubling([{ name: 's', type: 'string', default: 'x'.repeat(500_000) }], 15), 'defaults are too large'],
    [deep, 'more than 100 levels'],
  ])('%#', (json, message) => expect(() => schemaOf(json)).toThrow(message));
});

test('bytes that are not of the schema are refused, never a hang or a crash', () => {
  expect(() => decodeDatum(schemaOf({ type: 'array', items: 'null' }), bytesFromHex('feffffffffffff7f'))).toThrow(
    UserError,
  );
  expect(() => decodeDatum(schemaOf(record('R', [{ name: 'r', type: 'R' }])), bytesFromHex(''))).toThrow(UserError);
  const type = schemaOf(EVERYTHING);
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => void expect(() => decodeDatum(type, bytes)).toThrow(UserError)),
    { seed: 1 },
  );
});
