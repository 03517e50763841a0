// Keys and values as Venice's tools read and print them.
import { stringify } from 'lossless-json';
import { UserError } from '../../sim/user-error';
import {
  type AvroType,
  type Branch,
  type Datum,
  datumFromJson,
  datumToJson,
  encodeDatum,
  parseJson,
} from '../../wire/avro';
import { withSortedMaps } from './avro-order';
import { branchesOf } from './avro-shapes';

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

const TEXT_KINDS = ['string', 'enum', 'bytes', 'fixed'];

/**
 * A whole key or value, as the real tools take it. Where the schema wants text, other JSON stands for its own text.
 * Where it does not, text is read as JSON, so `"7"` can be a long.
 */
export function adapted(type: AvroType, given: unknown): unknown {
  const isText = typeof given === 'string';
  if (type.kind === 'string') return isText || given === null ? given : stringify(given);
  if (!isText || (branchesOf(type).some(({ kind }) => TEXT_KINDS.includes(kind)) && !/^["{]/.test(given))) return given;
  return explaining('the schema wants more than plain text here', () => parseJson(given));
}

export const serialize = (type: AvroType, datum: Datum): Uint8Array => encodeDatum(type, withSortedMaps(datum));

/** Prints a value as Java's `toString` does. */
export function displayed(type: AvroType, datum: Datum): string {
  if (type.kind === 'union') return displayed(type.branches[(datum as Branch).index]!, (datum as Branch).value);
  return typeof datum === 'string' ? datum : datumToJson(type, datum, 'plain', ' ');
}

/** Says which input a `UserError` is about. */
export function explaining<T>(subject: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${subject}: ${error.message}`) : error;
  }
}
