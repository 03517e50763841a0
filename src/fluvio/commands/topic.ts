import { command, type Group, loaded } from '../../shell/command';
import { DURATION, formatDuration } from '../../shell/duration';
import { flag, option, unmodelled, type ValueType } from '../../shell/options';
import { note } from '../../shell/process';
import { printLine, printLines } from '../../shell/streams';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { CODEC_NAMES } from '../../wire/codecs/codec';
import { fluvioOf } from '../cluster';
import { UNSIGNED } from '../settings';
import type { TopicConfig } from '../topic';
import { LIST_OPTIONS, printListing, requireTable, tableLines } from './table';

const MAX_NAME_BYTES = 63;
const TOPIC_CODECS = ['any', ...CODEC_NAMES] as const;

const TOPIC_COMPRESSION: ValueType<TopicConfig['compression']> = {
  choices: TOPIC_CODECS,
  parse(text) {
    const name = TOPIC_CODECS.find((known) => known === text.toLowerCase());
    if (!name) throw new UserError('Invalid compression type in topic');
    return name;
  },
};

/** `2k` is 2000 and `2Ki` is 2048. */
const BYTE_SIZE: ValueType<number> = {
  parse(text) {
    const [, amount, prefix = '', binary] = /^(\d+\.?\d*)\s*(?:([kmgtp])(i)?)?b?$/i.exec(text) ?? [];
    if (!amount) throw new UserError(`couldn't parse "${text}" into a ByteSize`);
    return Math.floor(
      Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'kmgtp'.indexOf(prefix.toLowerCase()) + 1 : 0),
    );
  },
};

/** What is wrong with a name for a topic or another of the cluster's objects. */
export function nameProblem(name: string): string | undefined {
  if (name.length > MAX_NAME_BYTES) return `Name exceeds max characters allowed ${MAX_NAME_BYTES}`;
  return /^(?!-)[a-z0-9-]*(?<!-)$/.test(name) ? undefined : "Contain only lowercase alphanumeric characters or '-'";
}

function configProblem(
  partitions: number,
  { replication, retentionMs, segmentBytes, maxPartitionBytes }: TopicConfig,
): string | undefined {
  if (retentionMs < 10_000) return `retention_secs ${retentionMs / 1000} is less than minimum 10`;
  if (segmentBytes < 1024) return `segment_size ${segmentBytes} is less than minimum 1024`;
  if (maxPartitionBytes < 2048) return `max_partition_size ${maxPartitionBytes} is less than minimum 2048`;
  if (maxPartitionBytes < segmentBytes)
    return `max_partition_size ${maxPartitionBytes} is less than segment size ${segmentBytes}`;
  if (partitions === 0) return 'partition must be greater than 0';
  return replication === 0 ? 'replication factor must be greater than 0' : undefined;
}

const NAME = { name: 'name', help: "The topic's name" };

const create = command({
  summary: 'Create a topic',
  operands: [{ ...NAME, optional: true }],
  options: {
    partitions: option('-p, --partitions <partitions>', UNSIGNED, { help: 'How many partitions it has', default: '1' }),
    replication: option('-r, --replication <integer>', UNSIGNED, {
      help: 'How many SPUs hold each partition',
      default: '1',
    }),
    ignoresRacks: flag('-i, --ignore-rack-assignment', { help: 'Place replicas without regard to racks' }),
    dryRun: flag('-d, --dry-run', { help: 'Check the settings and create nothing' }),
    retention: option('--retention-time <time>', DURATION, {
      help: 'How long a closed segment is kept',
      default: '7days',
    }),
    segmentBytes: option('--segment-size <bytes>', BYTE_SIZE, {
      help: 'A segment closes at this size',
      default: '1GiB',
    }),
    compression: option('--compression-type <compression>', TOPIC_COMPRESSION, {
      help: 'The codec that producers must use',
      default: 'any',
    }),
    maxPartitionBytes: option('--max-partition-size <bytes>', BYTE_SIZE, {
      help: 'Old segments go once a partition passes this size',
      default: '100GiB',
    }),
    ...unmodelled(
      '-f, --replica-assignment <file.json>',
      '-c, --config <PATH>',
      '--dedup',
      '--mirror',
      '-m, --mirror-apply <file.json>',
      '--home-to-remote',
    ),
  },
  run(call) {
    const { partitions, dryRun, retention, ...rest } = call.options;
    const [name] = call.operands;
    const cluster = fluvioOf(call);
    if (!name) throw new UserError('Invalid argument: Topic name is required');
    if (nameProblem(name)) throw new UserError(`Invalid argument: Invalid Topic name ${name}. ${nameProblem(name)}`);
    const config = { ...rest, retentionMs: Math.floor(retention / 1000) * 1000 };
    const problem = cluster.topics.has(name) ? 'Topic already exists' : configProblem(partitions, config);
    if (problem) throw new UserError(problem);
    const online = cluster.brokers.filter((spu) => spu.isUp).length;
    if (!dryRun && config.replication > online) {
      note(
        call,
        `${counted(config.replication, 'replica')} need as many SPUs, and there ${online === 1 ? 'is' : 'are'} ${online}. Begin with: lab cluster fluvio --brokers ${config.replication}`,
      );
    }
    if (!dryRun) cluster.createTopic(name, partitions, config);
    printLine(call.stdout, `topic "${name}" created`);
  },
});

const list = command({
  summary: 'List the topics',
  options: { ...LIST_OPTIONS, ...unmodelled('-s, --system') },
  run(call) {
    requireTable(call.options.output);
    const header = [
      'NAME',
      'TYPE',
      'PARTITIONS',
      'REPLICAS',
      'RETENTION TIME',
      'COMPRESSION',
      'DEDUPLICATION',
      'STATUS',
      'REASON',
    ];
    const rows = [...fluvioOf(call).topics.values()].map(({ name, partitions, config }) => [
      ...[name, 'computed', partitions.length, config.replication, formatDuration(config.retentionMs)],
      ...[config.compression, 'none', 'resolution::provisioned', ''],
    ]);
    printListing(call.stdout, header, rows, 'No topics found');
  },
});

const describe = command({
  summary: "Show a topic's settings",
  operands: [NAME],
  options: LIST_OPTIONS,
  run(call) {
    requireTable(call.options.output);
    const topic = fluvioOf(call).topics.get(call.operands[0]!);
    if (!topic) return printLine(call.stdout, 'Retrieved 0 out of 0 topics');
    const lines = [
      ...[`Name:${topic.name}`, 'Type:computed', `Partition Count:${topic.partitions.length}`],
      ...[`Replication Factor:${topic.config.replication}`, `Ignore Rack Assignment:${topic.config.ignoresRacks}`],
      ...['Status:provisioned', 'Reason:', '-'.repeat(17)],
    ];
    printLines(
      call.stdout,
      tableLines(
        lines.map((line) => [line]),
        '  ',
      ),
    );
  },
});

const remove = command({
  summary: 'Delete topics',
  operands: [{ ...NAME, repeats: true }],
  options: {
    carriesOn: flag('-c, --continue-on-error', { help: 'Go on to the next name after a failure' }),
    ...unmodelled('-s, --system', '-f, --force'),
  },
  run(call) {
    const cluster = fluvioOf(call);
    let hasFailed = false;
    for (const name of call.operands) {
      const topic = cluster.topics.get(name);
      if (!topic && !call.options.carriesOn) throw new UserError('Topic not found');
      if (topic) cluster.deleteTopic(topic);
      hasFailed ||= !topic;
      printLine(call.stdout, topic ? `topic "${name}" deleted` : `topic "${name}" delete failed with: Topic not found`);
    }
    if (hasFailed) throw new UserError('Failed deleting topic(s). Check previous errors.');
  },
});

const addPartition = command({
  summary: 'Add partitions to a topic. Records that are stored stay where they are',
  operands: [{ ...NAME, name: 'TOPIC' }],
  options: { count: option('-c, --count <COUNT>', UNSIGNED, { help: 'How many to add', default: '1' }) },
  run(call) {
    const cluster = fluvioOf(call);
    const name = call.operands[0]!;
    const topic = cluster.topics.get(name);
    if (!topic) throw new UserError(`topic "${name}" not found`);
    const added = cluster.addPartitions(topic, call.options.count);
    cluster.settle();
    const rows = added.map(({ index, lastLeader }) => [index, lastLeader.broker.id]);
    printLines(call.stdout, [
      `added new partitions to topic: "${name}"`,
      ...tableLines([['PARTITION', 'SPU'], ...rows], ''),
    ]);
  },
});

export const topic: Group = {
  summary: 'Create, list, grow and delete topics',
  commands: {
    create: loaded(create),
    delete: loaded(remove),
    describe: loaded(describe),
    list: loaded(list),
    'add-partition': loaded(addPartition),
  },
  unmodelled: ['add-mirror'],
};
