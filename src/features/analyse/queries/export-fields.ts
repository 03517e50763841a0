// Tells the producer panel how to read a file whose name says that it is a table or an export.
import type { QueryContext } from '../../../engine/query';
import { runApart } from '../../../sim/task';
import type { FieldChoice } from '../../panel/draft';
import { guessFields, startsWithKey } from '../guess-fields';

const FIRST_CELL_BYTES = 256;

/**
 * Gives Analyse's guess, but with one record for each row and no times, since a Send that followed them could take days.
 * Gives null for a file whose first cell looks like a key, `separator` and a value.
 */
export default async function exportFields(
  _: QueryContext,
  { file, separator }: { file: File; separator: string },
): Promise<FieldChoice | null> {
  const fields = await runApart(guessFields({ name: file.name, blob: file }, separator));
  const start = await file.slice(0, FIRST_CELL_BYTES).text();
  if (!fields || (fields.inputFormat === 'csv' && startsWithKey(start, separator))) return null;
  const { timeField, recordsColumn, bytesColumn, ...sendable } = fields;
  return { ...sendable, noTimes: true, isFinal: false };
}
