// Gives the first records that the producer panel would send, for the previews of serializers and SmartModules.
import { textLines } from '../../cluster/input-options';
import { OutgoingRecord } from '../../cluster/producer';
import { rawRecord } from '../../engine/applications';
import type { AttachedFile } from '../../engine/attached-file';
import { QueuedInput } from '../../shell/streams';
import { fromHost, type Task } from '../../sim/task';
import { utf8 } from '../../wire/bytes';
import { type Draft, keyRuleOf } from './draft';
import { parserFor } from './dry-run';

export function* firstRecords(
  draft: Draft,
  attachment: AttachedFile | undefined,
  count: number,
): Task<OutgoingRecord[]> {
  if (draft.fields)
    return yield* (yield* fromHost(import('./draft-workload'))).firstOfWorkload(draft, attachment, count);
  const bytes = attachment ? (yield* fromHost(attachment.load())).bytes : utf8(draft.text);
  if (draft.shape === 'raw') return [rawRecord(keyRuleOf(draft).key, bytes)];
  const parser = yield* parserFor(draft);
  const lines = textLines(QueuedInput.ofFile(bytes), attachment?.name ?? 'the records');
  const records: OutgoingRecord[] = [];
  yield* lines.fill();
  while (records.length < count && lines.next()) {
    const record = new OutgoingRecord();
    if (parser.parse(lines.line, record)) records.push(record);
  }
  return records;
}
