// Follows crates/fluvio-cli/src/client/consume/record_format.rs.
import type { BatchPrinter } from '../../cluster/print-records';
import type { StoredRecords } from '../../cluster/stored-records';
import { notSimulated } from '../../shell/arguments';
import { alignColumns } from '../../shell/table';
import { UserError } from '../../sim/user-error';
import { NEWLINE, utf8 } from '../../wire/bytes';
import { hasZero } from '../../wire/has-zero';
import { hexDumpLines } from '../../wire/hex-dump';
import { Span } from '../../wire/span';
import type { ByteWriter } from '../../wire/writer';
import { formatJson, type Json, JsonError, parseJson, sortedEntries } from '../serde-json';

export const OUTPUT_TYPES = ['dynamic', 'text', 'binary', 'json', 'raw', 'table', 'full-table'] as const;

export interface FormatOptions {
  output: (typeof OUTPUT_TYPES)[number] | undefined;
  template: string | undefined;
  showsKey: boolean;
  suppressUnknown: boolean;
  truncates: boolean;
}

/** Returns the text to print for a record's value. Undefined prints the value's own bytes, and null prints nothing. */
type ValueFormat = (stored: StoredRecords, partition: number) => string | null | undefined;

export const TERMINAL_COLUMNS = 80;
const SNIFFED_BYTES = 1024;
const BINARY_STARTS = [utf8('%PDF'), Uint8Array.of(0x89, 0x50, 0x4e, 0x47)];
const BYTE_ORDER_MARKS = [
  Uint8Array.of(0xef, 0xbb, 0xbf),
  Uint8Array.of(0xff, 0xfe),
  Uint8Array.of(0xfe, 0xff),
  Uint8Array.of(0, 0, 0xfe, 0xff),
];

const startsWithAny = (value: Span, starts: readonly Uint8Array[]): boolean =>
  starts.some((start) => value.holdsAt(value.start, start));

/** Detects a PDF or a PNG. Both have a P as their second byte, which spares nearly every value the full comparison. */
const startsLikeFile = (value: Span): boolean =>
  value.bytes[value.start + 1] === 0x50 && startsWithAny(value, BINARY_STARTS);

const isBinary = (value: Span): boolean =>
  hasZero(value, SNIFFED_BYTES) ? !startsWithAny(value, BYTE_ORDER_MARKS) : startsLikeFile(value);

const hexDump = (value: Span): string => [...hexDumpLines(value.toBytes()), '-'.repeat(78), ''].join('\n');

export function jsonIn(value: Span): Json | JsonError {
  try {
    return parseJson(value.toText() ?? '');
  } catch (error) {
    if (error instanceof JsonError) return error;
    throw error;
  }
}

const prettyJson = (json: Json): string => formatJson(json, { sorted: true, pretty: true });

export const cellText = (item: Json): string => (typeof item === 'string' ? item : formatJson(item, { sorted: true }));

function tableFormat(): ValueFormat {
  let isFirst = true;
  return ({ record }) => {
    const json = jsonIn(record.value);
    if (json instanceof JsonError) return `error parsing record as json: ${json.message}`;
    if (!(json instanceof Map)) return 'error: Unable to parse json as object map';
    const entries = sortedEntries(json);
    const [names, cells] = alignColumns([entries.map(([name]) => name), entries.map(([, item]) => cellText(item))]);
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

type TemplateField = (stored: StoredRecords, partition: number) => string | number;

const TEMPLATE_FIELDS = new Map<string, TemplateField>([
  ['key', ({ record }) => record.key.toText() ?? 'null'],
  ['value', ({ record }) => record.value.toText() ?? ''],
  ['offset', ({ offset }) => offset],
  ['partition', (_, partition) => partition],
  ['time', ({ entry, timestamp }) => (entry.packed.maxTimestamp > 0 ? new Date(timestamp).toISOString() : 'NA')],
]);

/** A template may name a field that does not exist. Such a name prints nothing, as in the real tool. */
const PLAIN_NAME = /^(?!this\b|else$|\.)[\w.-]*$/;

function templateFormat(template: string): ValueFormat {
  if (template.includes('\\{{')) throw notSimulated('An escaped {{ in --format');
  // After this split, each piece of plain text is followed by a `{{{name}}}` capture and a `{{name}}` capture.
  const parts = template.split(/\{\{\{([^{}]*)\}\}\}|\{\{([^{}]*)\}\}/);
  const pieces = parts.flatMap((part, index): TemplateField[] => {
    if (index % 3 === 0 && part.includes('{{'))
      throw new UserError('Template error: invalid handlebars syntax: a {{ is not closed');
    if (index % 3 === 0) return [() => part];
    const name = part?.trim() ?? '';
    if (!PLAIN_NAME.test(name)) throw notSimulated(`Handlebars beyond plain names, such as {{${name}}} in --format,`);
    const field = TEMPLATE_FIELDS.get(name);
    return field ? [field] : [];
  });
  return (stored, partition) => pieces.reduce((text, piece) => text + piece(stored, partition), '');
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
        const json = jsonIn(record.value);
        if (!(json instanceof JsonError)) return prettyJson(json);
        return suppressUnknown ? null : prettyJson(new Map([['error', json.message]]));
      };
    case 'table':
      return tableFormat();
    case 'full-table':
      return () => null;
  }
}

const firstColumns = (text: string): string =>
  [...text.slice(0, 2 * TERMINAL_COLUMNS)].slice(0, TERMINAL_COLUMNS).join('');

export function recordFormat(
  options: FormatOptions,
): (stored: StoredRecords, partition: number, text: ByteWriter) => void {
  const format = valueFormat(options);
  return (stored, partition, text) => {
    const { key, value } = stored.record;
    const formatted = format(stored, partition);
    if (formatted === null) return;
    if (options.showsKey && (options.output !== 'table' || formatted!.match(/^[+|]/))) {
      text.writeText(key.isNull ? '[null' : '[');
      text.writeSpan(key);
      text.writeText('] ');
    }
    if (options.truncates && !options.showsKey) text.writeText(firstColumns(formatted ?? value.toText()!));
    else if (formatted === undefined) text.writeSpan(value);
    else text.writeText(formatted);
    text.writeByte(NEWLINE);
  };
}

/** Gives the fast way to print a batch of text values, if these options print such a value as it is and nothing else. */
export function batchFormat({
  output = 'dynamic',
  template,
  showsKey,
  truncates,
}: FormatOptions): BatchPrinter | undefined {
  if (template !== undefined || showsKey || truncates || !['dynamic', 'text', 'raw'].includes(output)) return undefined;
  const lines = new Span();
  return ({ packed }, text) => {
    const start = text.length;
    const count = packed.cursor().writeValueLines(text, Infinity, startsLikeFile);
    // A zero byte anywhere may mean a binary value, so such a batch is left to be printed record by record.
    lines.point(text, start, text.length - start);
    const isText = count === packed.count && !hasZero(lines, lines.length);
    if (!isText) text.length = start;
    return isText;
  };
}
