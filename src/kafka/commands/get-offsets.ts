// Follows GetOffsetShell.
import { command } from '../../shell/command';
import { flag, option, TEXT } from '../../shell/options';
import { printLine, printLines } from '../../shell/streams';
import { UserError } from '../../sim/user-error';
import { compareText } from '../../sim/words';
import { offsetAtTime } from '../server/offsets';
import type { KafkaPartition } from '../server/partition';
import { ADMIN_OPTIONS, kafkaTool, reach, topicFilter } from './tool';

type Filter = (partition: KafkaPartition) => boolean;
type Lookup = (partition: KafkaPartition) => number | undefined;

const failure = (message: string): UserError => new UserError(`Error occurred: ${message}`);

const earliest: Lookup = ({ lastLeader }) => lastLeader.log.startOffset;
const inTieredStorage: Lookup = () => undefined;

/** In the order of their numbers, from -1 down. */
const LOOKUPS: [string, Lookup][] = [
  ['latest', ({ lastLeader }) => lastLeader.hw],
  ['earliest', earliest],
  [
    'max-timestamp',
    (partition) =>
      offsetAtTime(
        partition,
        partition.lastLeader.log.segments.reduce((most, { maxTimestamp }) => Math.max(most, maxTimestamp), 0),
      ),
  ],
  ['earliest-local', earliest],
  ['latest-tiered', inTieredStorage],
  ['earliest-pending-upload', inTieredStorage],
];

function lookupOf(time: string): Lookup {
  const named = LOOKUPS.find(([name], index) => time === name || time === String(-1 - index));
  if (named) return named[1];
  if (/^-?\d+$/.test(time)) return (partition) => offsetAtTime(partition, Number(time));
  const names = LOOKUPS.map(([name], index) => `${-1 - index} or ${name}`).join(' / ');
  throw failure(`Malformed time argument ${time}. Please use ${names}, or a specified long format timestamp`);
}

/** `topic`, `topic:2`, `:1-3` and the like. A range leaves its end out. */
function ruleFilter(rule: string): Filter {
  const parts = /^([^:]*)(?::(?:(\d*)|(\d*)-(\d*)))?$/.exec(rule);
  if (!parts) throw failure(`Invalid rule specification: ${rule}`);
  const [, name, only, from, to] = parts;
  const matches = topicFilter(name || '.*');
  return ({ topic, index }) =>
    matches(topic.name) &&
    (only ? index === Number(only) : index >= Number(from || 0) && index < Number(to || Infinity));
}

function listFilter(name = '.*', list = ''): Filter {
  if (!/^(\d+(,\d+)*)?$/.test(list))
    throw failure(`--partitions expects a comma separated list of numeric partition ids, but received: ${list}`);
  const matches = topicFilter(name);
  const indexes = list.split(',').map(Number);
  return ({ topic, index }) => matches(topic.name) && (list === '' || indexes.includes(index));
}

export const TOOL = kafkaTool(
  command({
    summary: 'An interactive shell for getting topic-partition offsets.',
    options: {
      ...ADMIN_OPTIONS,
      topic: option('--topic <String: topic>', TEXT, { help: 'A regular expression' }),
      partitions: option('--partitions <String: partition ids>', TEXT, { help: 'Such as 0,2' }),
      rules: option('--topic-partitions <String: topic1:1,topic2:0-3>', TEXT, {
        help: 'Topics, each with a partition or a range',
      }),
      time: option('--time <String: timestamp>', TEXT, {
        help: 'latest (the HW), earliest, max-timestamp or a time in milliseconds',
        default: 'latest',
      }),
      excludeInternal: flag('--exclude-internal-topics', { help: "Leave out Kafka's own topics" }),
    },
    *run(call) {
      const { topic, partitions, rules, time } = call.options;
      if (rules !== undefined && (topic ?? partitions) !== undefined)
        throw failure('--topic-partitions cannot be used with --topic or --partitions');
      const lookup = lookupOf(time);
      const filters = rules === undefined ? [listFilter(topic, partitions)] : rules.split(',').map(ruleFilter);
      const cluster = yield* reach(call, 'listTopics');
      const chosen = cluster.partitions.filter((partition) => filters.some((filter) => filter(partition)));
      if (chosen.length === 0) throw failure('Could not match any topic-partitions with the specified filters');
      const lines = chosen
        .sort((a, b) => compareText(a.name, b.name))
        .flatMap((partition) => {
          if (!partition.liveLeader)
            printLine(
              call.stderr,
              `Skip getting offsets for topic-partition ${partition.name} due to error: There is no leader for this topic-partition.`,
            );
          const offset = partition.liveLeader && lookup(partition);
          return offset === undefined ? [] : `${partition.topic.name}:${partition.index}:${offset}`;
        });
      printLines(call.stdout, lines);
    },
  }),
);
