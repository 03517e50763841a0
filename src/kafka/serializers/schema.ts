import type { AvroType } from '../../wire/avro-types';
import type { ByteWriter } from '../../wire/writer';
import type { SchemaFormat } from './classes';

/** A user's schema. It is only ever walked and never compiled, so it cannot run code. */
export interface Schema {
  readonly format: SchemaFormat;
  readonly text: string;
  /** The same for two texts that differ only in layout. */
  readonly identity: string;
  /** The full name of its record or message, if it has one. */
  readonly recordName: string | undefined;
  /** Whether its values are text, so that `42` is meant as `"42"`. */
  readonly holdsText: boolean;
  readonly avroType?: AvroType;
  /** Writes what follows the schema id. A `UserError` names the field that does not fit. */
  write(writer: ByteWriter, json: string): void;
  /** From what follows the schema id, to JSON. */
  read(bytes: Uint8Array): string;
}

/** How a producer uses its schema. */
export interface SchemaUse {
  /** Avro's console producer takes a union only with its branch named. */
  onlyTaggedUnions?: boolean;
  skipsValidation?: boolean;
  /** Which of a .proto file's messages is sent. The first, if none is named. */
  messageName?: string;
}

export type SchemaParser = (text: string, use?: SchemaUse) => Schema;

export const SCHEMA_PARSERS: Record<SchemaFormat, () => Promise<SchemaParser>> = {
  avro: async () => (await import('./avro-schema')).avroSchema,
  'json-schema': async () => (await import('./json-schema')).jsonSchema,
  protobuf: async () => (await import('./protobuf-schema')).protobufSchema,
};
