// The producer panel's records as a workload. It is loaded only for a draft that chooses fields or has a fleet.

import { OutgoingRecord } from '../../cluster/producer';
import type { ProducerPlan, System } from '../../cluster/system';
import type { QueryContext } from '../../engine/query';
import { type BlobFile, inputFor } from '../../engine/workload/blob-input';
import { planFleet } from '../../engine/workload/fleet';
import type { Reading } from '../../engine/workload/options';
import { readEvery, WorkloadReader } from '../../engine/workload/reader';
import { refuseSummary } from '../../engine/workload/tape';
import { fromHost, type Task } from '../../sim/task';
import { capitalised } from '../../sim/words';
import { type Draft, fieldOptionsOf, keyRuleOf, TYPED_RECORDS_FILE } from './draft';
import {
  FIELD_SEPARATOR,
  FILE_LINES_SHOWN,
  LINE_BYTES_SHOWN,
  type PreviewLine,
  refused,
  type Tally,
} from './preview-lines';

/** The same options that Send gives to `lab produce`. */
export function readingOfDraft(draft: Draft): Reading {
  if (draft.fields) return fieldOptionsOf(draft);
  return draft.shape === 'json' ? { inputFormat: 'records' } : { ...keyRuleOf(draft), raw: draft.shape === 'raw' };
}

export const typedFileOf = ({ text }: Draft): BlobFile => ({ name: TYPED_RECORDS_FILE, blob: new Blob([text]) });

export const readerOf = (file: BlobFile, reading: Reading): WorkloadReader =>
  new WorkloadReader(inputFor(file, reading), file.name, reading);

export function* firstOfWorkload(
  draft: Draft,
  attachment: BlobFile | undefined,
  count: number,
): Task<OutgoingRecord[]> {
  const reader = readerOf(attachment ?? typedFileOf(draft), readingOfDraft(draft));
  const records: OutgoingRecord[] = [];
  yield* reader.fill();
  while (records.length < count && reader.next()) {
    const record = new OutgoingRecord();
    for (const part of ['key', 'value'] as const)
      record[part].cover(reader.record[part].isNull ? null : reader.record[part].toBytes().slice());
    records.push(record);
  }
  return records;
}

/** A fleet's clients may disagree, so a line names a partition only if all of them choose it. */
function forecastOf(plans: ProducerPlan[]) {
  const [first, ...others] = [...new Set(plans)].map((plan) => plan.forecast());
  return (record: OutgoingRecord) => {
    const fate = first!(record);
    return typeof fate === 'string' || others.every((forecast) => forecast(record) === fate) ? fate : null;
  };
}

/** The preview's count of a workload. A file shows its first records, and typed text keeps its own lines. */
export function* tallyWorkload(
  draft: Draft,
  system: System,
  options: Record<string, unknown>,
  context: QueryContext,
): Task<Tally> {
  const { attachment, simulation, palette } = context;
  const reading = readingOfDraft(draft);
  refuseSummary(reading);
  const forecast = forecastOf(yield* planFleet(system, simulation.machine.world, draft.topic, options, draft.fleet));
  const reader = readerOf(attachment ?? typedFileOf(draft), reading);
  const tag = palette.startDraft();
  const tally: Tally = { lines: [], lineCount: 0, records: 0, problems: 0 };
  function take(): void {
    const { record, rows } = reader;
    const fate = forecast(record);
    tally.records++;
    if (typeof fate === 'string' && tally.problems++ === 0) tally.firstProblem = `Line ${rows.line}: ${fate}`;
    if (tally.lines.length >= FILE_LINES_SHOWN) return;
    const value = record.value.toText(LINE_BYTES_SHOWN) ?? '(no value)';
    const texts = record.key.isNull ? [value] : [record.key.toText(LINE_BYTES_SHOWN)!, value];
    const outcome = typeof fate === 'string' ? { problem: refused(fate) } : { partition: fate };
    const line: PreviewLine = {
      text:
        attachment &&
        (draft.fields ? texts.join(FIELD_SEPARATOR) : (rows.whole.toText(LINE_BYTES_SHOWN) ?? texts[0]!)).replace(
          /[\r\n]/g,
          ' ',
        ),
      key: tag(record.key),
      ...outcome,
    };
    while (!attachment && tally.lines.length < rows.line - 1) tally.lines.push({ key: null });
    if (attachment || tally.lines.length < rows.line) tally.lines.push(line);
  }
  yield* readEvery(reader, take, () => fromHost(context.letHostRun()));
  const { skipped, notes } = reader.rows;
  // The panel counts the other bad lines itself.
  const firstSkipped = notes.find((text) => text.includes('skipped'))?.replace(/\. The same goes for .*$/, '');
  const firstProblem = tally.firstProblem ?? (skipped > 0 ? capitalised(firstSkipped!) : undefined);
  return { ...tally, lineCount: tally.records, problems: tally.problems + skipped, firstProblem };
}
