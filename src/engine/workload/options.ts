// The options that say how a file of records is read and sent. `lab produce`, `lab keys` and `lab compare` share them.
import { INPUT_OPTIONS } from '../../cluster/input-options';
import { DECIMAL, flag, type OptionValues, oneOf, option, repeated, TEXT, wholeNumber } from '../../shell/options';
import { DATE_ORDERS } from './numbers';

const INPUT_FORMATS = ['csv', 'json', 'kcat', 'console', 'records'] as const;

export type InputFormat = (typeof INPUT_FORMATS)[number];

const OF_PLAIN_LINES = ['key', 'keySeparator', 'raw'];

/** The options that choose fields. A table with these must also have `key`, `keySeparator` and `raw`. */
const FIELD_OPTIONS = {
  column: repeated('--column <NAME>', TEXT, {
    help: 'The key is this column of a CSV or TSV file, by name or by number. Several are joined',
    conflicts: [...OF_PLAIN_LINES, 'field', 'kcat'],
  }),
  field: repeated('--field <PATH>', TEXT, {
    help: "The key is this field of JSON objects, such as 'user.id'. Several are joined",
    conflicts: OF_PLAIN_LINES,
  }),
  kcat: flag('--kcat', {
    help: 'The input is what kcat -J prints: take the key, payload, headers and time out of each envelope',
    conflicts: [...OF_PLAIN_LINES, 'inputFormat'],
  }),
  inputFormat: option('--input-format <FORMAT>', oneOf(INPUT_FORMATS), {
    help: "What the input is. console is the console consumer's output, and records is what lab produce --json takes",
    conflicts: OF_PLAIN_LINES,
  }),
  valueField: repeated('--value-field <NAME>', TEXT, {
    help: 'The value is this field or column, in place of the whole row. Several are joined',
    conflicts: OF_PLAIN_LINES,
  }),
  timeField: option('--time-field <NAME>', TEXT, {
    help: 'Each record arrives at the time in this field or column: a date and a time, or a number since 1970',
    conflicts: [...OF_PLAIN_LINES, 'noTimes'],
  }),
  dateOrder: option('--date-order <ORDER>', oneOf(DATE_ORDERS), {
    help: "How a date such as 03/04/2026 is read. Without it, the file's own dates must show the order",
    conflicts: OF_PLAIN_LINES,
  }),
  partitionField: option('--partition-field <NAME>', TEXT, {
    help: 'This field or column has the partition that each record was read from. The producer still places it anew',
    conflicts: OF_PLAIN_LINES,
  }),
  join: option('--join <TEXT>', TEXT, { help: 'What stands between fields that are joined. Without it, a colon' }),
  noKey: flag('--no-key', { help: "Leave out an export's own keys", conflicts: ['column', 'field'] }),
  noTimes: flag('--no-times', { help: "Leave out an export's own times" }),
  noHeader: flag('--no-header', { help: 'The first row of the CSV file is a record' }),
};

export const READING_OPTIONS = { ...INPUT_OPTIONS, ...FIELD_OPTIONS };

export const SUMMARY_OPTIONS = {
  recordsColumn: option('--records-column <NAME>', TEXT, {
    help: 'Each row stands for as many records as this column or field says',
    conflicts: OF_PLAIN_LINES,
  }),
  bytesColumn: option('--bytes-column <NAME>', TEXT, {
    help: "This column or field gives the bytes of all of a row's records",
    conflicts: OF_PLAIN_LINES,
  }),
};

export const MAX_SALT = 1000;

export const SPLIT_OPTIONS = {
  salt: option('--salt <N>', wholeNumber(2, MAX_SALT), {
    help: 'Split each hot key into N keys, by adding #0, #1 and so on in turn',
    conflicts: ['splitBy'],
  }),
  splitBy: option('--split-by <NAME>', TEXT, {
    help: 'Split each hot key by joining this field or column to it',
    conflicts: OF_PLAIN_LINES,
  }),
};

export const TRAFFIC_OPTIONS = {
  rate: option('--rate <PER_SECOND>', DECIMAL, { help: 'Records a second, in place of the times that they had' }),
  fleet: option('--fleet <CLIENT=N,...>', TEXT, {
    help: 'So many producer instances of each client take the records in turn, such as java=24,sarama=12',
  }),
};

export const LIMIT_OPTION = option('--limit <N>', wholeNumber(1), { help: 'Send only the first N records' });

/** What `lab produce` takes for a workload, beside the options about plain lines. */
export const WORKLOAD_OPTIONS = {
  ...FIELD_OPTIONS,
  ...SUMMARY_OPTIONS,
  hotKey: repeated('--hot-key <KEY>', TEXT, { help: 'A key to split', requires: ['salt', 'splitBy'] }),
  salt: { ...SPLIT_OPTIONS.salt, requires: ['hotKey'] },
  splitBy: { ...SPLIT_OPTIONS.splitBy, requires: ['hotKey'] },
  ...TRAFFIC_OPTIONS,
  limit: LIMIT_OPTION,
};

export type WorkloadOptions = OptionValues<typeof WORKLOAD_OPTIONS>;

/** How a file is read. Every part is optional, and with none each line is a value without a key. */
export interface Reading
  extends Partial<Omit<WorkloadOptions, 'rate' | 'fleet' | 'limit'> & OptionValues<typeof INPUT_OPTIONS>> {
  /** Each line is a key and has no value. */
  linesAreKeys?: boolean;
}

export const isGiven = (value: unknown): boolean =>
  Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;

/** The reading that the options of `lab produce` stand for. `readsJson` is false if the producer reads `--json` itself. */
export const readingOf = (options: Reading & { json?: boolean }, readsJson: boolean): Reading =>
  options.json && readsJson ? { ...options, inputFormat: 'records' } : options;
