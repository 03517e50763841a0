// One stored record, in full.
import { StoredRecords } from '../../cluster/stored-records';
import type { SystemName } from '../../cluster/system-names';
import { textOf } from '../../wire/bytes';
import { hexDumpLines } from '../../wire/hex-dump';
import type { QueryContext } from '../query';
import type { KeyTag, Place } from '../views/view';

export interface RecordDetail {
  key: KeyTag | null;
  value: string | null;
  valueBytes: number;
  hexLines: string[];
  headers: [string, string | null][];
  timestamp: number;
  journey: { what: string; time: number }[];
}

const TEXT_BYTES_SHOWN = 20_000;
const HEX_BYTES_SHOWN = 1024;

export default function record(
  { simulation, palette }: QueryContext,
  { system, topic, partition, offset }: Place & { system: SystemName; topic: string },
): RecordDetail | null {
  const log = simulation.machine.world.clusters.get(system)?.topics.get(topic)?.partitions[partition]?.lastLeader.log;
  const [entry] = log?.read(offset, offset + 1) ?? [];
  const stored = entry && new StoredRecords(entry);
  if (!entry || !stored?.next(offset) || stored.offset !== offset) return null;
  const { key, value, headers } = stored.record;
  const { openedAt, reason, sentAt, outcome, finishedAt } = entry.origin;
  const journey = [
    { what: 'batch opened', time: openedAt },
    { what: `sent: ${reason}`, time: sentAt },
    { what: 'appended', time: entry.appendedAt },
    { what: 'committed', time: entry.committedAt },
    { what: outcome === 'acked' ? 'acknowledged' : outcome, time: finishedAt },
  ];
  return {
    key: palette.tag(key),
    value: value.toText(TEXT_BYTES_SHOWN),
    valueBytes: value.length,
    hexLines: hexDumpLines(value.toBytes(HEX_BYTES_SHOWN)),
    headers: headers.map(([name, content]) => [textOf(name), content && textOf(content)]),
    timestamp: stored.timestamp,
    journey: journey
      .flatMap(({ what, time }) => (time === undefined ? [] : { what, time }))
      .sort((a, b) => a.time - b.time),
  };
}
