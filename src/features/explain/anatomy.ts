// Breaks a batch's bytes down into sizes and named fields.
import type { Entry } from '../../cluster/log';
import { storedBytes } from '../../cluster/stored-bytes';
import { total } from '../../sim/total';
import { counted } from '../../sim/words';
import { BATCH_OVERHEAD_BYTES, CODEC_BITS, HEADER_BYTES, LOG_APPEND_TIME } from '../../wire/batch-header';
import { hexOf, textOf, viewOf } from '../../wire/bytes';
import { CODEC_NAMES, type CodecName } from '../../wire/codecs/codec';
import type { PackedBatch } from '../../wire/packed-batch';
import { ByteReader } from '../../wire/reader';

export type Part = 'header' | 'framing' | 'keys' | 'values' | 'headers' | 'compressed';

export interface Sizes {
  records: number;
  codec: CodecName;
  storedBytes: number;
  plain: Partial<Record<Part, number>>;
  /** This is present only if the batch is compressed. */
  packed?: Partial<Record<Part, number>>;
}

export interface ByteField {
  name: string;
  part: Part;
  at: number;
  length: number;
  /** Shows only the first bytes of a long field. */
  hex: string;
  meaning: string;
}

const BYTES_SHOWN = 64;

const payloadAt = ({ format }: PackedBatch): number => (format.compressesCount ? HEADER_BYTES : BATCH_OVERHEAD_BYTES);

export function sizesOf(packed: PackedBatch): Sizes {
  const { count, codec, bytes } = packed;
  const sums = { keys: 0, values: 0, headers: 0 };
  for (const record = packed.cursor(); record.next(); ) {
    sums.keys += Math.max(0, record.key.length);
    sums.values += Math.max(0, record.value.length);
    sums.headers += total(record.headers, ([name, value]) => name.length + (value?.length ?? 0));
  }
  const framing = packed.records().length - sums.keys - sums.values - sums.headers;
  return {
    records: count,
    codec: codec.name,
    storedBytes: bytes.length,
    plain: { header: BATCH_OVERHEAD_BYTES, framing, ...sums },
    ...(codec.name !== 'none' && {
      packed: { header: payloadAt(packed), compressed: bytes.length - payloadAt(packed) },
    }),
  };
}

const fieldIn = (
  bytes: Uint8Array,
  at: number,
  length: number,
  name: string,
  part: Part,
  meaning: string,
): ByteField => ({
  name,
  part,
  at,
  length,
  hex: hexOf(bytes.subarray(at, at + Math.min(length, BYTES_SHOWN)), ' '),
  meaning,
});

type Meaning = (value: number) => string;

const orNone: Meaning = (value) => (value < 0 ? 'none' : String(value));
const dated: Meaning = (value) => (value < 0 || value > 8e15 ? String(value) : new Date(value).toISOString());

const ATTRIBUTES = [
  [LOG_APPEND_TIME, 'log append time'],
  [0x10, 'transactional'],
  [0x20, 'control'],
  [0x40, 'delete horizon'],
] as const;

const HEADER_FIELDS: [name: string, bytes: number, meaning?: Meaning][] = [
  ['base offset', 8],
  ['batch length', 4, (value) => `${counted(value, 'byte')} follow`],
  ['leader epoch', 4, orNone],
  ['magic', 1, (value) => `format version ${value}`],
  ['CRC-32C', 4, (value) => String(value >>> 0)],
  [
    'attributes',
    2,
    (value) =>
      `codec ${CODEC_NAMES[value & CODEC_BITS]}${ATTRIBUTES.map(([bit, name]) => (value & bit ? `, ${name}` : '')).join('')}`,
  ],
  ['last offset delta', 4],
  ['base timestamp', 8, dated],
  ['max timestamp', 8, dated],
  ['producer id', 8, orNone],
  ['producer epoch', 2, orNone],
  ['base sequence', 4, orNone],
  ['record count', 4],
];

/** Lists the fields of a stored batch's header. If the records are compressed, they follow as one field. */
export function batchFields(entry: Entry): ByteField[] {
  const { codec } = entry.packed;
  const bytes = storedBytes(entry);
  const view = viewOf(bytes);
  const end = codec.name === 'none' ? BATCH_OVERHEAD_BYTES : payloadAt(entry.packed);
  const fields: ByteField[] = [];
  let at = 0;
  for (const [name, length, meaning = String] of HEADER_FIELDS) {
    if (at === end) break;
    let value = view.getInt8(at);
    for (const byte of bytes.subarray(at + 1, at + length)) value = value * 256 + byte;
    fields.push(fieldIn(bytes, at, length, name, 'header', meaning(value)));
    at += length;
  }
  if (codec.name === 'none') return fields;
  return [...fields, fieldIn(bytes, at, bytes.length - at, 'records', 'compressed', `compressed with ${codec.name}`)];
}

/** Lists the fields of the record at `index`. Positions refer to the batch before compression. */
export function recordFields(packed: PackedBatch, index: number): ByteField[] {
  const bytes = packed.records();
  const reader = new ByteReader(bytes);
  const fields: ByteField[] = [];
  for (let left = index; left > 0; left--) reader.take(reader.varint());
  function number(name: string, meaning: Meaning = String, read = () => reader.varint()): number {
    const at = reader.position;
    const value = read();
    fields.push(fieldIn(bytes, at, reader.position - at, name, 'framing', meaning(value)));
    return value;
  }
  function sized(name: string, part: Part): void {
    const length = number(`${name} length`, (value) => (value < 0 ? '-1, for null' : String(value)));
    if (length <= 0) return;
    const at = reader.position;
    const text = textOf(reader.take(length).subarray(0, BYTES_SHOWN));
    fields.push(
      fieldIn(bytes, at, length, name, part, length > BYTES_SHOWN ? `${text.replace(/\uFFFD$/, '')}…` : text),
    );
  }
  const byte = (): number => reader.byte();
  number('record length', (value) => `${counted(value, 'byte')} follow`);
  number('attributes', () => 'unused', byte);
  number('timestamp delta', (value) => `${value} ms`);
  number('offset delta');
  if (packed.format.nullKey === 'length' || number('has a key', (value) => (value ? 'yes' : 'no'), byte))
    sized('key', 'keys');
  sized('value', 'values');
  for (let left = number('header count'); left > 0; left--) {
    sized('header name', 'headers');
    sized('header value', 'headers');
  }
  return fields.map((field) => ({ ...field, at: BATCH_OVERHEAD_BYTES + field.at }));
}
