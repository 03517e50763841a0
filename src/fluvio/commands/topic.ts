import { command, type Group, loaded } from '../../shell/command';
import { DURATION, formatDuration } from '../../shell/duration';
import { flag, option, unmodelled, type ValueType } from '../../shell/options';
import { note } from '../../shell/process';
import { printLine, printLines } from '../../shell/streams';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { CODEC_NAMES } from '../../wire/codecs/codec';
import { fluvioOf } from '../cluster';
import { U32 } from '../settings';
import type { FluvioTopic, TopicConfig } from '../topic';
import { topicData } from './metadata';
import { DELETE_OPTIONS, deleteEach, nameProblem } from './objects';
import { LIST_OPTIONS, printListing, tableLines } from './table';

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
    if (/^\+?\d+$/.test(text)) return Number(text);
    const [, amount, unit] = /^([\d.]*)\s*(.*)$/s.exec(text)!;
    if (!amount || Number.isNaN(Number(amount))) {
      const why = amount ? 'invalid float literal' : 'cannot parse float from empty string';
      throw new UserError(`couldn't parse "${text}" into a ByteSize, ${why}`);
    }
    const [isUnit, prefix = '', binary] = /^(?:b|([kmgtp])(i)?b?)$/i.exec(unit!) ?? [];
    if (!isUnit) throw new UserError(`couldn't parse "${unit}" into a known SI unit, couldn't parse unit of "${unit}"`);
    return Math.floor(
      Number(amount) * (binary ? 1024 : 1000) ** (prefix ? 'kmgtp'.indexOf(prefix.toLowerCase()) + 1 : 0),
    );
  },
};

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
    partitions: option('-p, --partitions <partitions>', U32, { help: 'How many partitions it has', default: '1' }),
    replication: option('-r, --replication <integer>', U32, {
      help: 'How many SPUs hold each partition',
      default: '1',
    }),
    ignoresRacks: flag('-i, --ignore-rack-assignment', { help: 'Place replicas without regard to racks' }),
    ...unmodelled('-f, --replica-assignment <file.json>', '-m, --mirror-apply <file.json>', '--mirror'),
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
      '--dedup',
      '--dedup-count <integer>',
      '--dedup-age <time>',
      '-c, --config <PATH>',
      '--home-to-remote',
    ),
  },
  run(call) {
    const { partitions, dryRun, retention, ...rest } = call.options;
    const [name] = call.operands;
    const cluster = fluvioOf(call);
    if (!name) throw new UserError('Invalid argument: Topic name is required');
    if (nameProblem(name)) throw new UserError(`Invalid argument: Invalid Topic name ${name}. ${nameProblem(name)}`);
    const config = { ...rest, given: new Set(call.given.keys()), retentionMs: Math.floor(retention / 1000) * 1000 };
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

const LIST_HEADER = 'NAME,TYPE,PARTITIONS,REPLICAS,RETENTION TIME,COMPRESSION,DEDUPLICATION,STATUS,REASON'.split(',');

const list = command({
  summary: 'List the topics',
  options: { ...LIST_OPTIONS, ...unmodelled('-s, --system') },
  run(call) {
    const items = [...fluvioOf(call).topics.values()];
    const rows = items.map(({ name, partitions, config }) => [
      ...[name, 'computed', partitions.length, config.replication, formatDuration(config.retentionMs)],
      ...[config.compression, 'none', 'resolution::provisioned', ''],
    ]);
    const table = () => tableLines([LIST_HEADER, ...rows]);
    return printListing(call, { items, whenEmpty: 'No topics found', table, data: topicData });
  },
});

function description({ name, partitions, config }: FluvioTopic): string[] {
  const lines = [
    ...[`Name:${name}`, 'Type:computed', `Partition Count:${partitions.length}`],
    ...[`Replication Factor:${config.replication}`, `Ignore Rack Assignment:${config.ignoresRacks}`],
    ...['Status:provisioned', 'Reason:', '-'.repeat(17)],
  ];
  return tableLines(
    lines.map((line) => [line]),
    '  ',
  );
}

const describe = command({
  summary: "Show a topic's settings",
  operands: [NAME],
  options: LIST_OPTIONS,
  run(call) {
    const topic = fluvioOf(call).topics.get(call.operands[0]!);
    const table = () => (topic ? description(topic) : ['Retrieved 0 out of 0 topics']);
    return printListing(call, { items: topic ? [topic] : [], table, data: topicData });
  },
});

const remove = command({
  summary: 'Delete topics',
  operands: [{ ...NAME, repeats: true }],
  options: {
    ...DELETE_OPTIONS,
    ...unmodelled('-s, --system', '-f, --force'),
  },
  run(call) {
    const cluster = fluvioOf(call);
    deleteEach(call, ['topic', 'topic'], 'Topic not found', (name) => {
      const topic = cluster.topics.get(name);
      if (topic) cluster.deleteTopic(topic);
      return topic !== undefined;
    });
  },
});

const addPartition = command({
  summary: 'Add partitions to a topic. Records that are stored stay where they are',
  operands: [{ ...NAME, name: 'TOPIC' }],
  options: { count: option('-c, --count <COUNT>', U32, { help: 'How many to add', default: '1' }) },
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
