import { auditGroup } from '../../cluster/group-audit';
import { type GroupAudit, type GroupFinding, isRunning, memberStateOf } from '../../cluster/group-state';
import { audit } from '../../cluster/ledger';
import { storedBytes } from '../../cluster/stored-bytes';
import type { Topic } from '../../cluster/topic';
import { command } from '../../shell/command';
import { flag, option, TEXT } from '../../shell/options';
import { emit, printLine, printLines } from '../../shell/streams';
import { plainTable } from '../../shell/table';
import { UserError } from '../../sim/user-error';
import { counted, listed } from '../../sim/words';
import { namedTopic, SYSTEM, TOPIC } from './operands';

const JSON_OPTION = { json: flag('--json', { help: 'Print one line of JSON' }) };

export const partitions = command({
  summary: "List a topic's partitions",
  operands: [SYSTEM, TOPIC],
  options: JSON_OPTION,
  *run(call) {
    const { partitions, hasSeenTransaction } = yield* namedTopic(call);
    const rows = partitions.map(({ index, leader, lastLeader: { lso, hw, leo, log } }) => ({
      partition: index,
      leader: leader?.broker.id ?? null,
      ...(hasSeenTransaction && { lso }),
      hw,
      leo,
      sizeBytes: log.sizeBytes,
    }));
    const cells = rows.map((row) => Object.values(row).map((cell) => cell ?? 'none'));
    const table = plainTable([
      ['PARTITION', 'LEADER', ...(hasSeenTransaction ? ['LSO'] : []), 'HW', 'LEO', 'BYTES'],
      ...cells,
    ]);
    printLines(call.stdout, call.options.json ? [JSON.stringify(rows)] : table);
  },
});

/** A group that Kafka has forgotten, and a named consumer of Fluvio's, have a ledger though they are not listed as groups. */
function groupAudit(topic: Topic, name: string): GroupAudit {
  const { cluster, partitions } = topic;
  const groups = cluster.groupsOf(topic);
  const ledger = groups.find((group) => group.name === name)?.ledger;
  if (ledger) return ledger;
  const names = new Set([
    ...groups.map((group) => group.name),
    ...partitions.flatMap(({ groupLedgers }) => [...groupLedgers.keys()]),
  ]);
  if (!names.has(name)) {
    const others = names.size > 0 ? ` It has been read by ${listed([...names])}.` : '';
    throw new UserError(`No group named ${name} has read ${topic.name}.${others}`);
  }
  const members = [...cluster.consumers]
    .filter((member) => member.group === name && isRunning(member))
    .map((member) =>
      memberStateOf(
        member,
        partitions.filter((partition) => member.owns(partition)),
        false,
      ),
    );
  return auditGroup(topic, name, members);
}

const findingTable = (findings: readonly GroupFinding[]): string[] => [
  '',
  ...plainTable([
    ['FATE', 'PARTITION', 'OFFSETS', 'RECORDS', 'CAUSE'],
    ...findings.map(({ kind, partition, from, to, count, cause }) => [
      kind,
      partition,
      to - from === 1 ? from : `${from}-${to - 1}`,
      count,
      cause,
    ]),
  ]),
];

export const auditTopic = command({
  summary: "Count what became of a topic's records",
  operands: [SYSTEM, TOPIC],
  options: {
    ...JSON_OPTION,
    group: option('--group <GROUP>', TEXT, { help: 'Count what this consumer group did with them' }),
    records: flag('--records', {
      help: "List the group's records by their offsets, each with its cause",
      requires: ['group'],
    }),
  },
  *run(call) {
    const { json, group, records } = call.options;
    const topic = yield* namedTopic(call);
    const { findings = [], ...counts } =
      group === undefined ? { findings: [], ...audit(topic) } : groupAudit(topic, group);
    if (json) printLine(call.stdout, JSON.stringify(records ? { ...counts, records: findings } : counts));
    else printLines(call.stdout, [...plainTable(Object.entries(counts)), ...(records ? findingTable(findings) : [])]);
  },
});

export const exportLog = command({
  summary: "Write the bytes of a partition's log, as its leader has them",
  operands: [SYSTEM, TOPIC, { name: 'PARTITION', help: 'Its number' }],
  options: {},
  *run(call) {
    const topic = yield* namedTopic(call);
    const number = call.operands[2]!;
    const partition = topic.partitions.find(({ index }) => String(index) === number);
    if (!partition) {
      throw new UserError(
        `${topic.name} has no partition ${number}. It has ${counted(topic.partitions.length, 'partition')}, from 0.`,
      );
    }
    for (const entry of [...partition.lastLeader.log.entries]) yield* emit(call.stdout, storedBytes(entry));
  },
});

export const now = command({
  summary: 'Print the virtual milliseconds since the start',
  options: {},
  run: ({ stdout, shell }) => printLine(stdout, String(shell.scheduler.now)),
});
