// Parses the input of `lab produce --json`, which has one record a line.

import type { LineParser } from '../../cluster/line-parser';
import { type InputForm, type OutgoingRecord, UNSET } from '../../cluster/producer';
import type { Producing } from '../../cluster/system';
import type { LineReader } from '../../shell/line-reader';
import { UserError } from '../../sim/user-error';
import { listed } from '../../sim/words';
import { bytesFromHex, utf8 } from '../../wire/bytes';
import { compactJson, memberText, readJson } from '../../wire/json-text';
import { type Header, NO_HEADERS } from '../../wire/record';
import type { Span } from '../../wire/span';

const FIELDS = ['key', 'keyHex', 'value', 'valueHex', 'headers', 'timestamp', 'partition'];
const FIELDS_WITH_TOPIC = [...FIELDS, 'topic'];

type Fields = Record<string, unknown>;

const isAbsent = (given: unknown): given is undefined | null => given === undefined || given === null;

/** A value that is not a string is cut from the line's own text, so that it keeps every digit. */
function contentOf(text: string, fields: Fields, name: string): [Uint8Array | null, InputForm] {
  const given = fields[name];
  const hex = fields[`${name}Hex`];
  if (!isAbsent(hex)) return [hexContentOf(fields, name, hex), 'bytes'];
  if (isAbsent(given)) return [null, 'bytes'];
  return typeof given === 'string' ? [utf8(given), 'string'] : [utf8(compactJson(memberText(text, name)!)), 'json'];
}

function hexContentOf(fields: Fields, name: string, hex: unknown): Uint8Array {
  if (fields[name] !== undefined) throw new UserError(`it has both ${name} and ${name}Hex`);
  if (typeof hex !== 'string' || hex.length % 2 !== 0 || /[^\da-f]/i.test(hex)) {
    throw new UserError(`${name}Hex must be pairs of hexadecimal digits`);
  }
  return bytesFromHex(hex);
}

function wholeNumberOf(fields: Fields, name: string): number {
  const given = fields[name];
  if (isAbsent(given)) return UNSET;
  if (!Number.isSafeInteger(given) || (given as number) < 0)
    throw new UserError(`${name} must be a whole number that is not negative`);
  return given as number;
}

function headersOf({ headers }: Fields): readonly Header[] {
  if (isAbsent(headers)) return NO_HEADERS;
  const isPair = (pair: unknown): boolean =>
    Array.isArray(pair) &&
    pair.length === 2 &&
    typeof pair[0] === 'string' &&
    (typeof pair[1] === 'string' || pair[1] === null);
  if (!Array.isArray(headers) || !headers.every(isPair))
    throw new UserError('headers must be a list of [name, value] pairs, each value a string or null');
  return headers.map(([name, value]) => [utf8(name), value === null ? null : utf8(value)]);
}

function topicOf({ topic }: Fields): string | undefined {
  if (isAbsent(topic)) return undefined;
  if (typeof topic !== 'string') throw new UserError('topic must be a string');
  return topic;
}

function fieldsOf(text: string, known: readonly string[]): Fields {
  const parsed = readJson(text);
  if (!text.trimStart().startsWith('{'))
    throw new UserError('it must be a JSON object, such as {"key":"a","value":"b"}');
  const unknown = Object.keys(parsed as Fields).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`it has a field '${unknown}', but a record has only ${listed(known)}`);
  return parsed as Fields;
}

/** Returns false for a blank line. For any other line that is not a record, it throws a `UserError` that says why. */
export function parseJsonLine(line: Span, record: OutgoingRecord, mayNameTopic = false): boolean {
  const text = line.toText()!;
  if (text.trim() === '') return false;
  const fields = fieldsOf(text, mayNameTopic ? FIELDS_WITH_TOPIC : FIELDS);
  for (const part of ['key', 'value'] as const) {
    const [bytes, form] = contentOf(text, fields, part);
    record[part].cover(bytes);
    record[`${part}Form`] = form;
  }
  record.headers = headersOf(fields);
  record.timestamp = wholeNumberOf(fields, 'timestamp');
  record.partition = wholeNumberOf(fields, 'partition');
  record.topic = topicOf(fields);
  return true;
}

export const jsonLineParser = ({ produceRules }: Producing): LineParser => ({
  parse(line, record) {
    if (!parseJsonLine(line, record, produceRules?.hasTransactions)) return false;
    produceRules?.checkJsonRecord?.(record);
    return true;
  },
});

/** Some lines of an indented array are objects by themselves, so without this check only those would be sent. */
export const refusingArray = (parser: LineParser, lines: LineReader): LineParser => ({
  parse(line, record) {
    if (lines.lineNumber === 1 && line.toText()!.trimStart().startsWith('['))
      throw new UserError(
        "The input is a JSON array, and --json takes one object on each line. Pipe it through jq -c '.[]' first.",
      );
    return parser.parse(line, record);
  },
});
