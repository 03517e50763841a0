// Follows crates/fluvio-cli/src/client/consume/record_format.rs.
import { isLosslessNumber, parse, stringify } from 'lossless-json';
import type { StoredRecords } from '../../cluster/stored-records';
import { notSimulated } from '../../shell/arguments';
import { alignColumns } from '../../shell/table';
import { compareText } from '../../sim/words';
import { NEWLINE, utf8 } from '../../wire/bytes';
import { hexDumpLines } from '../../wire/hex-dump';
import type { Span } from '../../wire/span';
import type { ByteWriter } from '../../wire/writer';

export const OUTPUT_TYPES = ['dynamic', 'text', 'binary', 'json', 'raw', 'table', 'full_table'] as const;

export interface FormatOptions {
  output: (typeof OUTPUT_TYPES)[number] | undefined;
  template: string | undefined;
  showsKey: boolean;
  suppressUnknown: boolean;
}

/** Text for a record's value; its own bytes if undefined; nothing at all if null. */
type ValueFormat = (stored: StoredRecords, partition: number) => string | null | undefined;

const SNIFFED_BYTES = 1024;
const BINARY_STARTS = [utf8('%PDF'), Uint8Array.of(0x89, 0x50, 0x4e, 0x47)];
const BYTE_ORDER_MARKS = [
  Uint8Array.of(0xef, 0xbb, 0xbf),
  Uint8Array.of(0xff, 0xfe),
  Uint8Array.of(0xfe, 0xff),
  Uint8Array.of(0, 0, 0xfe, 0xff),
];

function isBinary(value: Span): boolean {
  const zero = value.findByte(0, value.start);
  if (zero >= 0 && zero - value.start < SNIFFED_BYTES)
    return !BYTE_ORDER_MARKS.some((mark) => value.holdsAt(value.start, mark));
  return value.holdsAt(value.start, BINARY_STARTS[0]!) || value.holdsAt(value.start, BINARY_STARTS[1]!);
}

const hexDump = (value: Span): string => [...hexDumpLines(value.toBytes()), '-'.repeat(78), ''].join('\n');

const isMap = (json: unknown): json is Record<string, unknown> =>
  typeof json === 'object' && json !== null && !Array.isArray(json) && !isLosslessNumber(json);

const sortedEntries = (map: Record<string, unknown>): [string, unknown][] =>
  Object.entries(map).sort(([a], [b]) => compareText(a, b));

/** By hand, since a JavaScript object would put keys such as "10" before "2" whatever the order given. */
function prettyJson(json: unknown, indent = ''): string {
  const inner = `${indent}  `;
  const block = (open: string, items: string[], close: string): string =>
    items.length === 0 ? open + close : `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(json))
    return block(
      '[',
      json.map((item) => prettyJson(item, inner)),
      ']',
    );
  if (!isMap(json)) return stringify(json)!;
  return block(
    '{',
    sortedEntries(json).map(([name, item]) => `${JSON.stringify(name)}: ${prettyJson(item, inner)}`),
    '}',
  );
}

function parseJson(value: Span): unknown {
  try {
    return parse(value.toText() ?? '', null, { onDuplicateKey: ({ newValue }) => newValue });
  } catch (error) {
    return error;
  }
}

function tableFormat(): ValueFormat {
  let isFirst = true;
  return ({ record }) => {
    const json = parseJson(record.value);
    if (json instanceof Error) return `error parsing record as json: ${json.message}`;
    if (!isMap(json)) return 'error: Unable to parse json as object map';
    const entries = sortedEntries(json);
    const [names, cells] = alignColumns([
      entries.map(([name]) => name),
      entries.map(([, item]) => (typeof item === 'string' ? item : stringify(item)!)),
    ]);
    const row = (texts: string[]): string => `| ${texts.join(' | ')} |`;
    const border = `+${names!.map((name) => '-'.repeat(name.length + 2)).join('+')}+`;
    const lines = [
      ...(isFirst ? [border] : []),
      row(names!),
      `+${'='.repeat(border.length - 2)}+`,
      row(cells!),
      border,
    ];
    isFirst = false;
    return lines.join('\n');
  };
}

function templateFormat(template: string): ValueFormat {
  if (/\{\{\s*[#>!^]/.test(template)) throw notSimulated('A Handlebars block, partial or comment in --format');
  return (stored, partition) => {
    const { record, entry, offset, timestamp } = stored;
    const fields = new Map([
      ['key', record.key.toText() ?? 'null'],
      ['value', record.value.toText() ?? ''],
      ['offset', String(offset)],
      ['partition', String(partition)],
      ['time', entry.maxTimestamp > 0 ? new Date(timestamp).toISOString() : 'NA'],
    ]);
    return template.replace(
      /\{\{\{?\s*([^{}]*?)\s*\}?\}\}(?<=\}\})/g,
      (tag, name: string) => (fields.get(name) ?? '') + (tag.endsWith('}}}') && !tag.startsWith('{{{') ? '}' : ''),
    );
  };
}

function valueFormat({ output = 'dynamic', template, suppressUnknown }: FormatOptions): ValueFormat {
  if (template !== undefined) return templateFormat(template);
  switch (output) {
    case 'dynamic':
      return ({ record: { value } }) => (isBinary(value) ? hexDump(value) : undefined);
    case 'text':
      return ({ record: { value } }) =>
        isBinary(value) && !suppressUnknown ? `binary: (${value.length} bytes)` : undefined;
    case 'binary':
      return ({ record }) => hexDump(record.value);
    case 'raw':
      return () => undefined;
    case 'json':
      return ({ record }) => {
        const json = parseJson(record.value);
        return json instanceof Error
          ? suppressUnknown
            ? null
            : prettyJson({ error: json.message })
          : prettyJson(json);
      };
    case 'table':
      return tableFormat();
    case 'full_table':
      throw notSimulated('--output full_table');
  }
}

export function recordFormat(
  options: FormatOptions,
): (stored: StoredRecords, partition: number, text: ByteWriter) => void {
  const format = valueFormat(options);
  return (stored, partition, text) => {
    const { key, value } = stored.record;
    const formatted = format(stored, partition);
    if (formatted === null) return;
    if (options.showsKey) {
      text.writeText(key.isNull ? '[null' : '[');
      text.writeSpan(key);
      text.writeText('] ');
    }
    if (formatted === undefined) text.writeSpan(value);
    else text.writeText(formatted);
    text.writeByte(NEWLINE);
  };
}
