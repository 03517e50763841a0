import { audit } from '../../cluster/ledger';
import { storedBytes } from '../../cluster/log';
import { command } from '../../shell/command';
import { flag } from '../../shell/options';
import { emit, printLine, printLines } from '../../shell/streams';
import { plainTable } from '../../shell/table';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { namedTopic, SYSTEM, TOPIC } from './operands';

const JSON_OPTION = { json: flag('--json', { help: 'Print one line of JSON' }) };

export const partitions = command({
  summary: "List a topic's partitions",
  operands: [SYSTEM, TOPIC],
  options: JSON_OPTION,
  *run(call) {
    const rows = (yield* namedTopic(call)).partitions.map(({ index, leader, lastLeader: { hw, leo, log } }) => ({
      partition: index,
      leader: leader?.broker.id ?? null,
      hw,
      leo,
      sizeBytes: log.sizeBytes,
    }));
    const cells = rows.map((row) => Object.values(row).map((cell) => cell ?? 'none'));
    const table = plainTable([['PARTITION', 'LEADER', 'HW', 'LEO', 'BYTES'], ...cells]);
    printLines(call.stdout, call.options.json ? [JSON.stringify(rows)] : table);
  },
});

export const auditTopic = command({
  summary: "Count what became of a topic's records",
  operands: [SYSTEM, TOPIC],
  options: JSON_OPTION,
  *run(call) {
    const counts = audit(yield* namedTopic(call));
    printLines(call.stdout, call.options.json ? [JSON.stringify(counts)] : plainTable(Object.entries(counts)));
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
