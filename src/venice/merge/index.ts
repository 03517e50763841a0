// What a leader makes of one write. Follows MergeConflictResolver.java and AbstractMerge.java.
import { type Datum, decodeDatum, encodeDatum } from '../../wire/avro';
import { NO_BYTES } from '../../wire/bytes';
import type { Changes } from '../schemas/update';
import type { ValueSchema } from '../schemas/value-schema';
import { MergedRecord } from './fields';
import { changedInLogOrder } from './log-order';
import { decodeStamps, encodeStamps, type FieldStamp, type Stamps, wholeStamp } from './metadata';
import { contest, type Origin, type Ruling } from './ruling';

export const OPERATIONS = ['put', 'update', 'delete'] as const;

export type Operation = (typeof OPERATIONS)[number];

export interface Write {
  operation: Operation;
  /** The value or the update, in Avro. Empty for a delete. */
  bytes: Uint8Array;
  schemaId: number;
}

/** What a replica keeps for a key, and what the version topic carries. */
export interface Stored {
  /** The value is null once the key has been deleted. */
  value: Uint8Array | null;
  schemaId: number;
  /** The replication metadata is empty unless the version is active-active. */
  metadata: Uint8Array;
}

type StoredValue = Omit<Stored, 'metadata'>;

export const RULES = ['log order', 'value', 'field'] as const;

/** What settles a conflict: the order of the real-time topic, a timestamp for each value, or one for each field. */
export type Rule = (typeof RULES)[number];

export const ruleFor = (isActiveActive: boolean, hasWriteCompute: boolean): Rule =>
  !isActiveActive ? 'log order' : hasWriteCompute ? 'field' : 'value';

export interface Resolution {
  /** The key's new state is undefined if the write is ignored. */
  stored: Stored | undefined;
  rulings: readonly Ruling[];
}

const IN_LOG_ORDER: readonly Ruling[] = [{ isAccepted: true, reason: 'log order' }];
const FIRST: readonly Ruling[] = [{ isAccepted: true, reason: 'first' }];

/** Computes `java.nio.ByteBuffer.hashCode`. */
export function byteBufferHash(bytes: Uint8Array): number {
  let hash = 1;
  for (let at = bytes.length - 1; at >= 0; at--) hash = (Math.imul(hash, 31) + ((bytes[at]! << 24) >> 24)) | 0;
  return hash;
}

export class Resolver {
  /** `schemas` is the store's own list, in order of id, and may grow. */
  constructor(private readonly schemas: readonly ValueSchema[]) {}

  resolve(rule: Rule, old: Stored | undefined, write: Write, origin: Origin): Resolution {
    if (rule === 'log order') return { stored: this.inLogOrder(old, write), rulings: IN_LOG_ORDER };
    // A batch push leaves no timestamps, so any write is newer.
    const stamps = old && (old.metadata.length > 0 ? this.stampsOf(old) : 0);
    // A key keeps its timestamps for each field, even if write compute is turned off again.
    const isByField = rule === 'field' || write.operation === 'update' || typeof stamps === 'object';
    return isByField ? this.byField(old, stamps, write, origin) : this.byValue(old, stamps as number, write, origin);
  }

  stampsOf({ schemaId, metadata }: Stored): Stamps {
    return decodeStamps(this.schema(schemaId).fields, metadata);
  }

  schema(id: number): ValueSchema {
    return this.schemas[id - 1] ?? this.latest;
  }

  private get latest(): ValueSchema {
    return this.schemas.at(-1)!;
  }

  private inLogOrder(old: Stored | undefined, write: Write): Stored {
    const { operation, bytes, schemaId } = write;
    if (operation !== 'update') return { value: operation === 'put' ? bytes : null, schemaId, metadata: NO_BYTES };
    const { fields, type, id } = this.latest;
    const changes = this.changesOf(write);
    const values = this.fieldsOf(old).map((datum, at) => changedInLogOrder(fields[at]!, datum, changes[at]));
    return { value: encodeDatum(type, values), schemaId: id, metadata: NO_BYTES };
  }

  private byValue(old: Stored | undefined, against: number, write: Write, { time }: Origin): Resolution {
    const value = write.operation === 'put' ? write.bytes : null;
    const winsTie = (): boolean =>
      !value || (old!.value !== null && byteBufferHash(value) > byteBufferHash(old!.value));
    const rulings = old ? [contest(time, against, value && old.value ? 'hash' : 'removal', winsTie)] : FIRST;
    if (!rulings[0]!.isAccepted) return { stored: undefined, rulings };
    const { id } = this.schema(write.schemaId);
    return { stored: { value, schemaId: id, metadata: encodeStamps(time) }, rulings };
  }

  private byField(old: Stored | undefined, stamps: Stamps | undefined, write: Write, origin: Origin): Resolution {
    const { operation, bytes, schemaId } = write;
    const isDelete = operation === 'delete';
    if (!old && operation !== 'update') {
      const first = this.recordOf({ value: isDelete ? null : bytes, schemaId }, origin.time);
      return { stored: this.storedOf(first, isDelete), rulings: FIRST };
    }
    const record = this.recordOf(old, stamps ?? 0);
    const deleted = isDelete ? record.delete(origin) : undefined;
    const isChanged = isDelete ? deleted !== 'none' : record.apply(this.changesOf(write), origin);
    return { stored: isChanged ? this.storedOf(record, deleted === 'all') : undefined, rulings: record.rulings };
  }

  /** Converts to the latest schema. A single timestamp goes to every field, and a field that was added later gets 0. */
  private recordOf(stored: StoredValue | undefined, stamps: Stamps): MergedRecord {
    const { latest } = this;
    const values = this.fieldsOf(stored);
    const stampAt = (at: number, time: number): FieldStamp => wholeStamp(latest.fields[at]!.type, values[at]!, time);
    const fieldStamps =
      typeof stamps === 'number'
        ? values.map((_, at) => stampAt(at, stamps))
        : latest.fromFieldsOf(this.schema(stored!.schemaId), stamps, (at) => stampAt(at, 0));
    return new MergedRecord(latest.fields, values, fieldStamps);
  }

  private storedOf({ values, stamps }: MergedRecord, isDeleted: boolean): Stored {
    const { id, type } = this.latest;
    const value = isDeleted ? null : encodeDatum(type, values);
    return { value, schemaId: id, metadata: encodeStamps(stamps) };
  }

  /** A key that has no value takes part as a record of defaults. */
  private fieldsOf(stored: StoredValue | undefined): Datum[] {
    const { latest } = this;
    if (!stored?.value) return latest.fields.map((field) => field.default!);
    return latest.read(stored.value, this.schema(stored.schemaId)) as Datum[];
  }

  /** A put sets every field that its schema has. */
  private changesOf({ operation, bytes, schemaId }: Write): Changes {
    const writer = this.schema(schemaId);
    const changes =
      operation === 'put'
        ? (decodeDatum(writer.type, bytes) as Datum[]).map((set) => ({ set }))
        : writer.updates!.decode(bytes);
    return this.latest.fromFieldsOf(writer, changes, () => undefined);
  }
}
