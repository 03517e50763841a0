import { type KeyRule, keyedLines } from '../cluster/feed';
import { OutgoingRecord, UNSET } from '../cluster/producer';
import { isUtf8 } from '../shell/text-input';
import { UserError } from '../sim/user-error';
import { textOf, utf8 } from '../wire/bytes';
import { Span } from '../wire/span';
import { parseJsonLine } from './lab/json-lines';

const SEPARATORS = [':', '|', '=', '~'];

/**
 * The records that `lab produce` reads from `bytes`, as lines that a real console producer reads alike. Undefined if
 * one has what such a line cannot hold: headers, a timestamp, a partition, a null value, a line break or binary data.
 */
export function asPlainLines(
  bytes: Uint8Array,
  rule: KeyRule & { json: boolean },
): { input: Uint8Array[]; keySeparator?: string } | undefined {
  const parse = rule.json ? parseJsonLine : keyedLines(rule);
  const record = new OutgoingRecord();
  const { key, value } = record;
  const keys: string[] = [];
  const values: string[] = [];
  for (const line of textOf(bytes).match(/[^\n]*\n|[^\n]+/g) ?? []) {
    try {
      if (!parse(Span.of(utf8(line.replace(/\r?\n$/, ''))), record)) continue;
    } catch (error) {
      if (error instanceof UserError) continue;
      throw error;
    }
    const hasExtras = record.headers.length > 0 || record.timestamp !== UNSET || record.partition !== UNSET;
    if (hasExtras || value.isNull || !isUtf8(key.toBytes()) || !isUtf8(value.toBytes())) return undefined;
    if (!key.isNull) keys.push(key.toText()!);
    values.push(value.toText()!);
  }
  if ([keys, values].some((texts) => texts.some((text) => /[\r\n]/.test(text)))) return undefined;
  if (keys.length === 0) return { input: [utf8(values.map((text) => `${text}\n`).join(''))] };
  const keySeparator = rule.keySeparator ?? SEPARATORS.find((each) => !keys.some((text) => text.includes(each)));
  if (keySeparator === undefined || keys.length < values.length) return undefined;
  return {
    keySeparator,
    input: [utf8(values.map((text, index) => `${keys[index]}${keySeparator}${text}\n`).join(''))],
  };
}
