import { notSimulated } from '../../shell/arguments';
import { UserError } from '../../sim/user-error';
import { type AvroField, type AvroType, type Datum, datumToJson, decodeDatum, type RecordType } from '../../wire/avro';
import { withSortedMaps } from './avro-order';
import { UpdateFormat } from './update';

/** One of a store's value schemas, with what Venice derives from it. */
export class ValueSchema {
  /** The update schema exists only for a record whose fields all have defaults, as write compute demands. */
  readonly updates: UpdateFormat | undefined;

  constructor(
    readonly id: number,
    readonly text: string,
    readonly type: AvroType,
  ) {
    const hasDefaults = type.kind === 'record' && type.fields.every((field) => field.default !== undefined);
    this.updates = hasDefaults ? new UpdateFormat(type) : undefined;
  }

  get isText(): boolean {
    return this.type.kind === 'string';
  }

  get fields(): RecordType['fields'] {
    return this.type.kind === 'record' ? this.type.fields : [];
  }

  /** Reads a value that was written with this schema or an earlier one. */
  read(bytes: Uint8Array, writer: ValueSchema): Datum {
    const datum = decodeDatum(writer.type, bytes);
    return writer === this ? datum : this.fromFieldsOf(writer, datum as Datum[], (at) => this.fields[at]!.default!);
  }

  /** Rearranges a list with an item for each field of `writer` into the order of this schema's fields. */
  fromFieldsOf<T>(writer: ValueSchema, items: readonly T[], forNewField: (index: number) => T): T[] {
    if (writer === this) return [...items];
    const byName = new Map(writer.fields.map(({ name }, index) => [name, items[index]!]));
    return this.fields.map(({ name }, index) => (byName.has(name) ? byName.get(name)! : forNewField(index)));
  }
}

const defaultTextOf = (field: AvroField): string | undefined =>
  field.default === undefined ? undefined : datumToJson(field.type, withSortedMaps(field.default), 'tagged');

const haveSameDefault = (a: AvroField, b: AvroField): boolean => defaultTextOf(a) === defaultTextOf(b);

/** Named types are compared once, since they may refer to themselves. */
function isSameType(a: AvroType, b: AvroType, met: Set<string>): boolean {
  const alike = (ours: readonly AvroType[], theirs: readonly AvroType[]): boolean =>
    ours.length === theirs.length && ours.every((type, at) => isSameType(type, theirs[at]!, met));
  if (a.kind === 'array' && b.kind === 'array') return alike([a.items], [b.items]);
  if (a.kind === 'map' && b.kind === 'map') return alike([a.values], [b.values]);
  if (a.kind === 'union' && b.kind === 'union') return alike(a.branches, b.branches);
  if (a.kind !== 'record' || b.kind !== 'record') return a.kind === b.kind && JSON.stringify(a) === JSON.stringify(b);
  if (a.name !== b.name) return false;
  if (met.has(a.name)) return true;
  met.add(a.name);
  const typesOf = ({ fields }: RecordType): AvroType[] => fields.map(({ type }) => type);
  const matches = (field: AvroField, at: number): boolean =>
    field.name === b.fields[at]!.name && haveSameDefault(field, b.fields[at]!);
  return alike(typesOf(a), typesOf(b)) && a.fields.every(matches);
}

export const isSameSchema = (a: AvroType, b: AvroType): boolean => isSameType(a, b, new Set());

/** A new schema may add top-level fields and their defaults, so the latest schema always holds every field. */
export function checkEvolution(latest: AvroType, next: AvroType): void {
  const incompatible = (why: string): UserError =>
    new UserError(`New schema is not fully compatible with the previous schema: ${why}`);
  if (latest.kind !== 'record' || next.kind !== 'record' || latest.name !== next.name)
    throw incompatible('it must be a record of the same name');
  const before = new Map(latest.fields.map((field) => [field.name, field]));
  const met = new Set<string>();
  for (const field of next.fields) {
    const old = before.get(field.name);
    before.delete(field.name);
    if (!old && field.default === undefined) throw incompatible(`the new field ${field.name} has no default`);
    if (!old) continue;
    if (old.type.kind !== field.type.kind) throw incompatible(`the field ${field.name} changes its type`);
    if (!isSameType(old.type, field.type, met)) throw notSimulated(`Changing the inside of a field (${field.name})`);
    if (old.default !== undefined && !haveSameDefault(old, field))
      throw notSimulated(`Changing or removing the default of a field (${field.name})`);
  }
  for (const name of before.keys()) throw notSimulated(`Removing a field (${name})`);
}
