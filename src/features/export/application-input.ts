import type { ApplicationInput, RealInput } from '../../cluster/extensions/export';
import { KeyedLines, type KeyRule, type LineParser } from '../../cluster/line-parser';
import { OutgoingRecord, UNSET } from '../../cluster/producer';
import type { ProducerPlan } from '../../cluster/system';
import { rawRecord } from '../../engine/applications';
import type { ApplicationOptions } from '../../engine/lab/application-options';
import { parseJsonLine } from '../../engine/lab/json-lines';
import { isUtf8, withoutByteOrderMark } from '../../shell/text-input';
import { UserError } from '../../sim/user-error';
import { concatBytes, textOf, utf8 } from '../../wire/bytes';
import { Span } from '../../wire/span';

const SEPARATORS = [':', '|', '=', '~'];

/** Yields the records that `lab produce` reads from `bytes`, and skips the lines that it refuses. */
function* recordsIn(bytes: Uint8Array, parser: LineParser): Generator<OutgoingRecord> {
  const record = new OutgoingRecord();
  for (const line of textOf(bytes).match(/[^\n]*\n|[^\n]+/g) ?? []) {
    try {
      if (parser.parse(Span.of(utf8(line.replace(/\r?\n$/, ''))), record)) yield record;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
}

/**
 * Writes records as lines for a console producer. Returns undefined if a record has something that a line cannot
 * hold: headers, a timestamp, a partition, a topic, a null value, a line break or binary data.
 */
function asPlainLines(records: Iterable<OutgoingRecord>, rule: KeyRule): RealInput | undefined {
  const keys: string[] = [];
  const values: string[] = [];
  for (const record of records) {
    const { key, value } = record;
    const hasExtras =
      record.headers.length > 0 ||
      record.timestamp !== UNSET ||
      record.partition !== UNSET ||
      record.topic !== undefined;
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

export function applicationInput(
  input: Uint8Array[],
  options: ApplicationOptions,
  plan: ProducerPlan,
  mayNameTopic: boolean,
): ApplicationInput {
  const { json, raw, key, keySeparator } = options;
  const bytes = (): Uint8Array => concatBytes(raw ? input : input.map(withoutByteOrderMark));
  const records = (): Iterable<OutgoingRecord> =>
    raw
      ? [rawRecord(key, bytes())]
      : recordsIn(
          bytes(),
          json ? { parse: (line, record) => parseJsonLine(line, record, mayNameTopic) } : new KeyedLines(options),
        );
  return {
    options,
    plan,
    unchanged: { input, raw, key, keySeparator },
    isText: () => isUtf8(bytes()),
    records,
    lines: () => recordsIn(bytes(), new KeyedLines({})),
    asPlainLines: () => asPlainLines(records(), options),
  };
}
