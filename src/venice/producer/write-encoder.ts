// From an application's key and value to Avro bytes. Follows AbstractVeniceProducer.java and ProducerTool.java.

import { stringify } from 'lossless-json';
import { isUtf8 } from '../../shell/text-input';
import { UserError } from '../../sim/user-error';
import { listed } from '../../sim/words';
import { type AvroType, datumToJson, decodeDatum, PRIMITIVES, parseJson } from '../../wire/avro';
import { isJsonObject, showJson } from '../../wire/avro-json';
import { AvroTypeError, datumFromStrictJson } from '../../wire/avro-strict-json';
import { NO_BYTES } from '../../wire/bytes';
import type { RecordFields } from '../../wire/record';
import { NO_LOGICAL_TIME } from '../envelope';
import { OPERATIONS, type Operation, type Write } from '../merge';
import { requireStrictJson, requireStrictUpdate } from '../schemas/strict-json';
import type { ValueSchema } from '../schemas/value-schema';
import { adapted, explaining, fromJson, serialize } from '../schemas/values';
import type { Store } from '../server/store';

export const MAX_PAYLOAD_BYTES = 972_800;

const FIELDS = ['key', 'value', 'operation', 'timestamp'];
const FAILED = 'Write operation failed';

/** One call of `asyncPut`, `asyncUpdate` or `asyncDelete`. The key and value are text, or parsed JSON. */
export interface Request {
  operation: Operation;
  key: unknown;
  value?: unknown;
  logicalTime?: number;
  /** The real tool reads with Avro's strict decoder. It sets this, and is told of each field that is dropped. */
  onSkippedField?(field: string): void;
}

/** A put that fits none of the store's schemas. The message is the real tool's. */
export class NoSchemaFits extends Error {
  constructor(
    message: string,
    readonly explanation: string,
  ) {
    super(message);
  }
}

export interface EncodedWrite extends Write {
  key: Uint8Array;
  logicalTime: number;
}

function logicalTimeOf(timestamp: unknown): number | undefined {
  if (timestamp === undefined || timestamp === null) return undefined;
  if (!Number.isSafeInteger(timestamp))
    throw new UserError(`timestamp must be a whole number below 2^53, but is ${showJson(timestamp)}`);
  if ((timestamp as number) < 0) throw new UserError(`Logical time must be a non-negative value. Got: ${timestamp}`);
  return timestamp as number;
}

/** Returns undefined for a blank line. */
export function requestOfJsonLine(line: string): Request | undefined {
  if (line.trim() === '') return undefined;
  const json = line.trimStart().startsWith('{') ? parseJson(line) : undefined;
  if (!isJsonObject(json)) throw new UserError('it must be a JSON object, such as {"key":"a","value":…}');
  const stranger = Object.keys(json).find((name) => !FIELDS.includes(name));
  if (stranger !== undefined)
    throw new UserError(`it has a field '${stranger}', but a write has only ${listed(FIELDS)}`);
  const { key, value, operation: given = 'put' } = json;
  const logicalTime = logicalTimeOf(json.timestamp);
  const operation = OPERATIONS.find((name) => typeof given === 'string' && name === given.toLowerCase());
  if (key === undefined || key === null) throw new UserError("Missing required field 'key'");
  if (!operation)
    throw new UserError(
      `Unknown operation ${showJson(given).replaceAll('"', "'")}. Must be one of: put, update, delete`,
    );
  if (value === undefined && operation !== 'delete')
    throw new UserError(`Missing required field 'value' for ${operation} operation`);
  return { operation, key, value, logicalTime };
}

export const textOfKey = (key: unknown): string => (typeof key === 'string' ? key : stringify(key)!);

export const encodeKey = ({ keyType }: Store, key: unknown): Uint8Array =>
  explaining('Key serialization failed', () => serialize(keyType, fromJson(keyType, adapted(keyType, key))));

export function requestOfRecord({ key, value }: RecordFields): Request {
  if (key.isNull) throw new UserError('Every Venice write needs a key. Use --key, --key-separator or --json.');
  if (!isUtf8(value.toBytes()))
    throw new UserError('A Venice value is read as text or JSON, and this one is not UTF-8.');
  return { operation: 'put', key: key.toText(), value: value.toText() };
}

export function checkSize({ operation, key, bytes }: Omit<EncodedWrite, 'logicalTime'>): void {
  const total = key.length + bytes.length;
  if (total <= MAX_PAYLOAD_BYTES) return;
  throw new UserError(
    `This ${operation === 'update' ? 'partial update' : 'record'} exceeds the maximum size. Key size: ${key.length} bytes, Value size: ${bytes.length} bytes, Replication Metadata size: 0 bytes, Total payload size: ${total} bytes, Max available payload size: ${MAX_PAYLOAD_BYTES} bytes, Max record size: unlimited bytes.`,
  );
}

/** Holds a producer's cache of its store's schemas. */
export class WriteEncoder {
  constructor(
    readonly store: Store,
    public latest = store.latestSchema,
    /** The producer asks for this at its first update, and remembers the answer even if there is none. */
    private hasWriteCompute?: boolean,
  ) {}

  refresh(): void {
    this.latest = this.store.latestSchema;
    this.hasWriteCompute = undefined;
  }

  copy(): WriteEncoder {
    return new WriteEncoder(this.store, this.latest, this.hasWriteCompute);
  }

  encode({ operation, key: keyJson, value, logicalTime = NO_LOGICAL_TIME, onSkippedField }: Request): EncodedWrite {
    const { keyType } = this.store;
    if (onSkippedField)
      explaining('Key serialization failed', () => requireStrictJson(keyType, adapted(keyType, keyJson)));
    const key = encodeKey(this.store, keyJson);
    return explaining(FAILED, () => {
      const isStrict =
        operation === 'put' && onSkippedField && !PRIMITIVES.some((kind) => kind === this.latest.type.kind);
      const json = operation === 'delete' ? null : adapted(this.latest.type, value);
      if (onSkippedField && operation === 'update') requireStrictUpdate(this.latest, json);
      const [bytes, schemaId] =
        operation === 'delete'
          ? [NO_BYTES, -1]
          : isStrict
            ? this.strictPut(json, onSkippedField)
            : this[operation](json);
      const write = { operation, key, bytes, schemaId, logicalTime };
      checkSize(write);
      return write;
    });
  }

  /** A value is of the first schema that has its fields and needs no other. One that the cache lacks is fetched at once. */
  private put(value: unknown): [Uint8Array, number] {
    const { schemas, latestSchema } = this.store;
    const hasFields = ({ fields }: ValueSchema): boolean =>
      isJsonObject(value) &&
      Object.keys(value).every((name) => fields.some((field) => field.name === name)) &&
      fields.every((field) => field.default !== undefined || Object.hasOwn(value, field.name));
    const schema = schemas.find((each) => each === latestSchema || hasFields(each))!;
    const bytes = serialize(schema.type, fromJson(schema.type, value));
    if (schema.id > this.latest.id) this.latest = schema;
    return [bytes, schema.id];
  }

  /** The real tool tries the newest schema first. */
  private strictPut(value: unknown, onSkip: (field: string) => void): [Uint8Array, number] {
    const failures: AvroTypeError[] = [];
    for (const { type, id } of this.store.schemas.toReversed()) {
      const skipped: string[] = [];
      try {
        const bytes = serialize(
          type,
          datumFromStrictJson(type, value, (field) => skipped.push(field)),
        );
        skipped.forEach(onSkip);
        return [bytes, id];
      } catch (error) {
        if (!(error instanceof AvroTypeError)) throw error;
        failures.unshift(error);
      }
    }
    const reasons = failures.map(
      ({ message }, at) => `\n\tSchema Id: ${at + 1}. Exception: org.apache.avro.AvroTypeException: ${message}`,
    );
    throw new NoSchemaFits(
      `[ERROR] Value schema not found. Is a schema that is compatible with the specified data already registered?\nException messages for each schema:${reasons.join('')}`,
      failures.at(-1)!.explanation,
    );
  }

  /** Writes a request as a line that the real tool reads to the same effect: a put has all its fields, with unions tagged. */
  toolLine(request: Request): string {
    const { operation, value } = request;
    const { key, bytes, schemaId } = this.encode(request);
    const asJson = (type: AvroType, encoded: Uint8Array): string =>
      datumToJson(type, decodeDatum(type, encoded), 'tagged');
    const start = `{"key":${asJson(this.store.keyType, key)}`;
    if (operation === 'put') return `${start},"value":${asJson(this.store.resolver.schema(schemaId).type, bytes)}}`;
    return `${start},"operation":"${operation}"${operation === 'update' ? `,"value":${stringify(adapted(this.latest.type, value))}` : ''}}`;
  }

  private update(value: unknown): [Uint8Array, number] {
    const { latest, store } = this;
    this.hasWriteCompute ??= store.settings.hasWriteCompute;
    if (!this.hasWriteCompute || !latest.updates) {
      throw new UserError(
        'Update schema not found. Check if partial update is enabled for the store. This error might also be transient if partial update has been enabled recently.',
      );
    }
    try {
      return [latest.updates.encode(latest.updates.fromJson(value)), latest.id];
    } catch (error) {
      if (!(error instanceof UserError) || latest === store.latestSchema) throw error;
      throw new UserError(
        `${error.message}. This producer has cached schema ${latest.id}, and learns of schema ${store.latestSchema.id} at its next refresh.`,
      );
    }
  }
}
