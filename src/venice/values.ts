// Keys and values as Venice's tools read and print them.
import { UserError } from '../sim/user-error';
import { type AvroType, type Datum, datumFromJson, datumToJson, encodeDatum, parseJson } from '../wire/avro';
import { withSortedMaps } from './avro-order';

/** A union's value may be plain, or tagged with its branch as Avro's own JSON has it. */
export function fromJson(type: AvroType, json: unknown, field?: string): Datum {
  try {
    return datumFromJson(type, json, 'plain', field);
  } catch (plainError) {
    try {
      return datumFromJson(type, json, 'tagged', field);
    } catch {
      throw plainError;
    }
  }
}

/** What a command line's text stands for: itself if the schema is a string, and otherwise JSON. */
export const jsonOfText = (type: AvroType, text: string): unknown => (type.kind === 'string' ? text : parseJson(text));

export const serialize = (type: AvroType, datum: Datum): Uint8Array => encodeDatum(type, withSortedMaps(datum));

/** As Java's `toString` prints it. */
export const displayed = (type: AvroType, datum: Datum): string =>
  type.kind === 'string' || type.kind === 'enum' ? (datum as string) : datumToJson(type, datum, 'plain', ' ');

/** Says which input a `UserError` is about. */
export function explaining<T>(subject: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${subject}: ${error.message}`) : error;
  }
}
