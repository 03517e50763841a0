import { command } from '../../shell/command';
import { DURATION } from '../../shell/duration';
import { flag, option, unmodelled, type ValueType } from '../../shell/options';
import { note } from '../../shell/process';
import { printLine } from '../../shell/streams';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { CODEC_NAMES } from '../../wire/codecs/codec';
import { fluvioOf } from '../cluster';
import { codecAmong, U32 } from '../producer/settings';
import type { TopicConfig } from '../server/topic';
import { nameProblem } from './objects';

const TOPIC_COMPRESSION = codecAmong(['any', ...CODEC_NAMES] as const, () => 'Invalid compression type in topic');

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

export const create = command({
  summary: 'Create a topic',
  operands: [{ name: 'name', help: "The topic's name", optional: true }],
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
