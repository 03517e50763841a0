import { batchFields, recordFields } from '../explain/anatomy';
import { findRecord, type RecordAddress } from '../explain/find-record';
import type { QueryContext } from '../query';

export default function batchBytes(context: QueryContext, address: RecordAddress) {
  const stored = findRecord(context, address);
  if (!stored) return null;
  const { entry, record } = stored;
  return { batch: batchFields(entry), record: recordFields(entry.packed, record.index) };
}
