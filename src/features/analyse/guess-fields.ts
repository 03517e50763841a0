// Suggests how to read a file from its first part. The page shows the suggestion, and the user can change all of it.
import type { Attachment } from '../../engine/scenario';
import { type BlobFile, BlobInput } from '../../engine/workload/blob-input';
import { LABEL } from '../../engine/workload/console-rows';
import { startsLikeJson } from '../../engine/workload/formats';
import type { Reading } from '../../engine/workload/options';
import { WorkloadReader, windowsOf } from '../../engine/workload/reader';
import { readAll } from '../../shell/streams';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { NO_BYTES, textOf } from '../../wire/bytes';
import type { FieldChoice } from '../panel/draft';

const SAMPLED_BYTES = 2 ** 16;
const KEY_NAMES = [/^(.*[\W_])?key$/i, /user|customer|account|tenant|device/i, /(^|[\W_])id$|[a-z]I[dD]$/];
const VALUE_NAME = /^(value|payload)$/i;
const TIME_NAME = /(^|[\W_])(ts|time|timestamp|datetime|date|at)(_?ms)?$|[a-z](Time|Timestamp|At)$/i;
const PARTITION_NAME = /^_*(kafka[ _]?)?partition([ _]?id)?$/i;
const RECORDS_NAME =
  /^((num|n|total)[ _]?)?(records|messages|events|rows)$|^((record|message|row)[ _]?)?count(\(.*\))?$|^(cnt|n)$/i;
const QUANTITY_NAME = /^(count|n)$/i;
const BYTES_NAME = /bytes|size/i;
const SUMMARY_COLUMNS = 3;

/** The names in a file, and what it gives when read in this way. */
function* tryReading(
  file: Attachment,
  reading: Reading,
): Task<{ names: string[]; hasClock: boolean; isOfDays: boolean; partitions?: number }> {
  const reader = new WorkloadReader(windowsOf(file.bytes), file.name, reading);
  try {
    while (yield* reader.fill()) while (reader.next());
  } catch (error) {
    // The real reading reports this, with the whole file in view.
    if (!(error instanceof UserError)) throw error;
  }
  const { description, needsOrder, isOfDays } = reader.times;
  // Dates whose order is open count too, so that the user is asked for it. Dates alone cannot show how records are batched.
  const hasClock = (description !== undefined || needsOrder) && !isOfDays;
  return { names: reader.rows.fieldNames, hasClock, isOfDays, partitions: reader.partitionCount };
}

function* fieldsAmong(file: Attachment, inputFormat: 'csv' | 'json', names: string[]): Task<FieldChoice> {
  const leaves = names.filter((name) => !names.some((other) => other.startsWith(`${name}.`)));
  const bytesColumn = names.find((name) => BYTES_NAME.test(name));
  // In `user,item,count` the count is more likely a field of each record than a number of records.
  const endsInQuantity = bytesColumn === undefined && QUANTITY_NAME.test(names[2] ?? '');
  const mayBeSummary = names.length <= SUMMARY_COLUMNS && !endsInQuantity;
  const recordsColumn = mayBeSummary ? names.slice(1).find((name) => RECORDS_NAME.test(name)) : undefined;
  const key = KEY_NAMES.flatMap((pattern) => leaves.filter((name) => pattern.test(name)))[0] ?? leaves[0];
  const choice: FieldChoice = { inputFormat, keyFields: key === undefined ? [] : [key] };
  if (recordsColumn) return { ...choice, recordsColumn, bytesColumn };
  if (inputFormat === 'csv' && names[0] === '1') return { ...choice, noHeader: true };
  const value = /^key$/i.test(key ?? '') ? names.find((name) => VALUE_NAME.test(name)) : undefined;
  if (value) choice.valueField = [value];
  // A warehouse may give this name to a column of dates, so its values must be partition numbers too.
  const partitionField = leaves.find((name) => PARTITION_NAME.test(name));
  if (partitionField && (yield* tryReading(file, { inputFormat, partitionField })).partitions)
    choice.partitionField = partitionField;
  for (const timeField of leaves.filter((name) => TIME_NAME.test(name)))
    if ((yield* tryReading(file, { inputFormat, timeField })).hasClock) return { ...choice, timeField };
  return choice;
}

/** The file's first part, cut so that no character is split. */
function* startOf(file: BlobFile): Task<Attachment> {
  const { name, blob } = file;
  try {
    // Twice as much is read, since UTF-16 halves as it becomes UTF-8.
    const bytes = yield* readAll(new BlobInput({ ...file, blob: blob.slice(0, 2 * SAMPLED_BYTES + 8) }));
    const end =
      bytes.length > SAMPLED_BYTES ? bytes.subarray(0, SAMPLED_BYTES).findLastIndex((byte) => byte < 0x80) : undefined;
    return { name, bytes: bytes.subarray(0, end) };
  } catch (error) {
    // The real reading reports a file that cannot be read.
    if (error instanceof UserError) return { name, bytes: NO_BYTES };
    throw error;
  }
}

/** Finds a field that the guess passed over because it has dates without a time of day, so that the page can say why. */
export function* fieldOfDays(whole: BlobFile, guess: FieldChoice | undefined): Task<string | undefined> {
  if (!guess || guess.timeField) return undefined;
  const { inputFormat } = guess;
  const file = yield* startOf(whole);
  const { names } = yield* tryReading(file, { inputFormat });
  for (const timeField of names.filter((name) => TIME_NAME.test(name)))
    if ((yield* tryReading(file, { inputFormat, timeField })).isOfDays) return timeField;
  return undefined;
}

/** Whether `separator` comes before any delimiter of a table, so that the text seems to start with a key. */
export const startsWithKey = (text: string, separator: string): boolean =>
  separator !== '' && text.split(/[\t,;|\r\n]/)[0]!.includes(separator);

/** Undefined for lines with `separator` in them, and for whatever else is best read line by line. */
export function* guessFields(whole: BlobFile, separator: string): Task<FieldChoice | undefined> {
  const { name } = whole;
  const file = yield* startOf(whole);
  const lines = textOf(file.bytes)
    .replace('\ufeff', '')
    .split(/[\r\n]+/, 5);
  if (lines.some((line) => LABEL.test(line) && line.includes('\t'))) return { inputFormat: 'console' };
  const asJson = lines.some((line) => /^\s*\[?\s*\{/.test(line)) || startsLikeJson(file.bytes);
  const { names } = yield* tryReading(file, { inputFormat: asJson ? 'kcat' : 'csv' });
  if (asJson && ['payload', 'topic'].every((field) => names.includes(field))) return { inputFormat: 'kcat' };
  // A first record that is longer than the sample gives no names, but kcat always begins its envelope in this way.
  if (names.length === 0)
    return /^\{"topic":"[^"]*","partition":/.test(lines[0]!) ? { inputFormat: 'kcat' } : undefined;
  if (asJson) return yield* fieldsAmong(file, 'json', names);
  if (/\.[ct]sv$/i.test(name)) return yield* fieldsAmong(file, 'csv', names);
  if (startsWithKey(lines[0]!, separator) || lines[0]!.trim() === '') return undefined;
  if (names.length === 2 && /^[^\t]*\t\{/.test(lines[0]!)) return { inputFormat: 'console' };
  return names.length > 1
    ? yield* fieldsAmong(file, 'csv', names)
    : { inputFormat: 'csv', keyFields: ['1'], noHeader: true };
}
