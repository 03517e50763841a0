// The input of `lab produce --json`: one record a line.
import { isLosslessNumber, parse, stringify } from 'lossless-json';
import { type OutgoingRecord, UNSET } from '../../cluster/producer';
import { UserError } from '../../sim/user-error';
import { listed } from '../../sim/words';
import { bytesFromHex, utf8 } from '../../wire/bytes';
import { type Header, NO_HEADERS } from '../../wire/record';
import type { Span } from '../../wire/span';

const FIELDS = ['key', 'keyHex', 'value', 'valueHex', 'headers', 'timestamp', 'partition'];

type Fields = Record<string, unknown>;

const bytesOf = (given: unknown): Uint8Array | null =>
  given === undefined || given === null ? null : utf8(typeof given === 'string' ? given : stringify(given)!);

function contentOf(fields: Fields, name: string): Uint8Array | null {
  const hex = fields[`${name}Hex`];
  if (hex === undefined || hex === null) return bytesOf(fields[name]);
  if (fields[name] !== undefined) throw new UserError(`it has both ${name} and ${name}Hex`);
  if (typeof hex !== 'string' || hex.length % 2 !== 0 || /[^\da-f]/i.test(hex)) {
    throw new UserError(`${name}Hex must be pairs of hexadecimal digits`);
  }
  return bytesFromHex(hex);
}

function wholeNumberOf(fields: Fields, name: string): number {
  const given = fields[name];
  if (given === undefined || given === null) return UNSET;
  const value = isLosslessNumber(given) ? Number(given.value) : Number.NaN;
  if (!Number.isSafeInteger(value) || value < 0)
    throw new UserError(`${name} must be a whole number that is not negative`);
  return value;
}

function headersOf({ headers }: Fields): readonly Header[] {
  if (headers === undefined || headers === null) return NO_HEADERS;
  const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && typeof pair[0] === 'string';
  if (!Array.isArray(headers) || !headers.every(isPair))
    throw new UserError('headers must be a list of [name, value] pairs');
  return headers.map(([name, value]) => [utf8(name), bytesOf(value)]);
}

function fieldsOf(text: string): Fields {
  let parsed: unknown;
  try {
    parsed = parse(text);
  } catch (error) {
    throw new UserError(`it is not JSON: ${(error as Error).message}`);
  }
  if (!text.trimStart().startsWith('{'))
    throw new UserError('it must be a JSON object, such as {"key":"a","value":"b"}');
  const unknown = Object.keys(parsed as Fields).find((name) => !FIELDS.includes(name));
  if (unknown !== undefined)
    throw new UserError(`it has a field '${unknown}', but a record has only ${listed(FIELDS)}`);
  return parsed as Fields;
}

/** False for a blank line. A `UserError` says what is wrong with any other that is not a record. */
export function parseJsonLine(line: Span, record: OutgoingRecord): boolean {
  const text = line.toText()!;
  if (text.trim() === '') return false;
  const fields = fieldsOf(text);
  record.key.cover(contentOf(fields, 'key'));
  record.value.cover(contentOf(fields, 'value'));
  record.headers = headersOf(fields);
  record.timestamp = wholeNumberOf(fields, 'timestamp');
  record.partition = wholeNumberOf(fields, 'partition');
  return true;
}
