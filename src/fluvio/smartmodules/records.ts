import type { Codec } from '../../wire/codecs/codec';
import { beginRecords, PackedBatch } from '../../wire/packed-batch';
import { bodySize, contentSize, RecordCursor, type RecordFields, writeRecord } from '../../wire/record';
import type { SlabAllocator } from '../../wire/slab';
import { ByteWriter } from '../../wire/writer';
import { FLUVIO_FORMAT, seal } from '../batch-format';
import type { ModuleInput, Records } from './module';

export const NO_TIMESTAMP = -1;

export const cursorOver = ({ bytes }: Records): RecordCursor => new RecordCursor(bytes, FLUVIO_FORMAT.nullKey);

export const inputFrom = (packed: PackedBatch, baseOffset: number): ModuleInput => ({
  records: { count: packed.count, bytes: packed.records() },
  baseOffset,
  baseTimestamp: packed.header.baseTimestamp,
});

export class RecordsBuilder {
  private readonly writer = new ByteWriter();
  private count = 0;

  add(record: RecordFields, timestampDelta: number, offsetDelta: number): void {
    const { nullKey } = FLUVIO_FORMAT;
    const body = bodySize(contentSize(record, nullKey), timestampDelta, offsetDelta);
    writeRecord(this.writer, record, nullKey, body, timestampDelta, offsetDelta);
    this.count++;
  }

  get records(): Records {
    return { count: this.count, bytes: this.writer.written() };
  }
}

const scratch = new ByteWriter();

/** The SPU's new batch has no timestamps, and spans as many offsets as went in, however many records came out. */
export function repack({ count, bytes }: Records, inputCount: number, codec: Codec, slabs: SlabAllocator): PackedBatch {
  beginRecords(scratch).writeBytes(bytes);
  const packed = PackedBatch.pack(scratch, count, codec, FLUVIO_FORMAT, slabs);
  seal(packed, inputCount, NO_TIMESTAMP, NO_TIMESTAMP);
  return packed;
}
