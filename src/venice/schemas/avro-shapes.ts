// Short ways to spell the schemas that Venice derives from a store's own.
import type { AvroType, Branch, Datum, RecordType } from '../../wire/avro';

export const INT: AvroType = { kind: 'int' };
export const LONG: AvroType = { kind: 'long' };
const STRING: AvroType = { kind: 'string' };

export const arrayOf = (items: AvroType): AvroType => ({ kind: 'array', items });

export const unionOf = (...branches: AvroType[]): AvroType => ({ kind: 'union', branches });

export const recordOf = (name: string, fields: readonly (readonly [string, AvroType])[]): RecordType => ({
  kind: 'record',
  name,
  fields: fields.map(([fieldName, type]) => ({ name: fieldName, type })),
});

export type CollectionType = Extract<AvroType, { kind: 'array' | 'map' }>;

export const isCollection = (type: AvroType): type is CollectionType => type.kind === 'array' || type.kind === 'map';

export const branchesOf = (type: AvroType): readonly AvroType[] => (type.kind === 'union' ? type.branches : [type]);

/** The list or map that a field holds, whether or not it may also be null. */
export function collectionIn(type: AvroType): CollectionType | undefined {
  const others = branchesOf(type).filter(({ kind }) => kind !== 'null');
  return others.length === 1 ? others.find(isCollection) : undefined;
}

/** What is removed from a collection: a list's element, or a map's key. */
export const identityType = (type: CollectionType): AvroType => (type.kind === 'array' ? type.items : STRING);

/** A collection's members as identity and content. In a list the two are one. */
export type Member = readonly [identity: Datum, content: Datum];

export function membersOf(type: AvroType, datum: Datum): Member[] {
  const bare = type.kind === 'union' ? (datum as Branch).value : datum;
  return bare instanceof Map ? [...bare] : ((bare ?? []) as Datum[]).map((element) => [element, element]);
}

export function collectionOf(type: AvroType, members: readonly Member[]): Datum {
  const collection = collectionIn(type)!;
  const value = collection.kind === 'map' ? new Map(members as [string, Datum][]) : members.map(([element]) => element);
  return type.kind === 'union' ? { index: type.branches.indexOf(collection), value } : value;
}
