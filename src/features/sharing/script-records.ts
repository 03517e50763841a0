// Writes the records that a script last sent as lines for the producer panel, so that Send can repeat them.
import type { Batch } from '../../cluster/batch';
import { isUtf8 } from '../../shell/text-input';
import { total } from '../../sim/total';
import type { Span } from '../../wire/span';

const MOST_RECORDS = 200;
const MOST_BYTES = 2 ** 18;
const SEPARATOR = ':';

export interface PanelLines {
  text: string;
  keyMode: 'none' | 'separator';
}

/** Gives undefined for bytes that cannot be typed on one line. */
function lineTextOf(span: Span): string | undefined {
  const text = span.toText();
  return text !== null && isUtf8(span.toBytes()) && !/[^\P{Cc}\t]/u.test(text) ? text : undefined;
}

/** The batches of the newest batch's producer, and of those that were still sending to its topic when it started. */
function lastSendOf(newest: Batch): Batch[] {
  const batches = newest.partition.topic.partitions.flatMap((partition) => partition.batches);
  const overlapping = batches.filter(({ finishedAt = Infinity }) => finishedAt > newest.producer.startedAt);
  const producers = new Set([newest, ...overlapping].map(({ producer }) => producer));
  return batches.filter(({ producer, parts }) => producers.has(producer) && !parts).sort((a, b) => a.id - b.id);
}

/** Gives undefined if the records are too many, or if lines with or without keys cannot express them all. */
export function linesOfLastSend(newest: Batch): PanelLines | undefined {
  const batches = lastSendOf(newest);
  if (total(batches, ({ count }) => count) > MOST_RECORDS || total(batches, (batch) => batch.plainBytes) > MOST_BYTES)
    return undefined;
  const lines: string[] = [];
  let keyedCount = 0;
  for (const batch of batches) {
    for (const record = batch.cursor(); record.next(); ) {
      const [key, value] = [lineTextOf(record.key), lineTextOf(record.value)];
      const hasTypableKey = key !== undefined && !key.includes(SEPARATOR);
      if (!value || record.headers.length > 0 || !(record.key.isNull || hasTypableKey)) return undefined;
      lines.push(hasTypableKey ? key + SEPARATOR + value : value);
      if (hasTypableKey) keyedCount++;
    }
  }
  if (keyedCount > 0 && keyedCount < lines.length) return undefined;
  return { text: lines.join('\n'), keyMode: keyedCount > 0 ? 'separator' : 'none' };
}
