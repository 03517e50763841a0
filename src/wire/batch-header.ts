// The 57 bytes that begin a batch. Fluvio took this layout from Kafka's RecordBatch v2.
import { viewOf } from './bytes';
import { crc32c } from './crc32c';

export const HEADER_BYTES = 57;
/** The header and the record count that follows it. */
export const BATCH_OVERHEAD_BYTES = HEADER_BYTES + 4;
export const CRC_AT = 17;
/** The attribute that makes every record take the batch's largest timestamp. */
export const LOG_APPEND_TIME = 0x08;
export const CHECKED_FROM = 21;

export interface BatchHeader {
  attributes: number;
  lastOffsetDelta: number;
  baseTimestamp: number;
  maxTimestamp: number;
  producerId: number;
  producerEpoch: number;
  baseSequence: number;
}

export const NO_PRODUCER = { producerId: -1, producerEpoch: -1, baseSequence: -1 };

function setInt64(view: DataView, position: number, value: number): void {
  view.setInt32(position, Math.floor(value / 2 ** 32));
  view.setUint32(position + 4, value);
}

// A broker reads a header several times a batch, and making a DataView would cost more than the reading.
const int16At = (bytes: Uint8Array, at: number): number => ((bytes[at]! << 24) >> 16) | bytes[at + 1]!;

const int32At = (bytes: Uint8Array, at: number): number =>
  (int16At(bytes, at) << 16) | (int16At(bytes, at + 2) & 0xffff);

const int64At = (bytes: Uint8Array, at: number): number =>
  int32At(bytes, at) * 2 ** 32 + (int32At(bytes, at + 4) >>> 0);

export const readHeader = (batch: Uint8Array): BatchHeader => ({
  attributes: int16At(batch, 21),
  lastOffsetDelta: int32At(batch, 23),
  baseTimestamp: int64At(batch, 27),
  maxTimestamp: int64At(batch, 35),
  producerId: int64At(batch, 43),
  producerEpoch: int16At(batch, 51),
  baseSequence: int32At(batch, 53),
});

/** Fills in the header of a batch whose payload is already in place. */
export function writeHeader(batch: Uint8Array, header: BatchHeader): void {
  const view = viewOf(batch);
  view.setInt32(8, batch.length - 12);
  view.setInt8(16, 2);
  view.setInt16(21, header.attributes);
  view.setInt32(23, header.lastOffsetDelta);
  setInt64(view, 27, header.baseTimestamp);
  setInt64(view, 35, header.maxTimestamp);
  setInt64(view, 43, header.producerId);
  view.setInt16(51, header.producerEpoch);
  view.setInt32(53, header.baseSequence);
  view.setUint32(CRC_AT, crc32c(batch.subarray(CHECKED_FROM)));
}

/** The two fields that a leader sets. The checksum leaves them out. */
export function stampPosition(batch: Uint8Array, baseOffset: number, leaderEpoch: number): void {
  const view = viewOf(batch);
  setInt64(view, 0, baseOffset);
  view.setInt32(12, leaderEpoch);
}
