import type { SegmentRules } from '../../cluster/log';
import { Topic } from '../../cluster/topic';
import { TEXT } from '../../shell/options';
import { fromHost, type Task } from '../../sim/task';
import type { Codec } from '../../wire/codecs/codec';
import { loadCodec } from '../batch-format';
import type { KafkaCluster } from '../cluster';
import {
  BOOLEAN,
  CODEC_LEVEL_SETTINGS,
  type Config,
  choice,
  fixed,
  int,
  listOf,
  long,
  MAX_LONG,
  type Properties,
  parseConfig,
  RATIO,
  setting,
} from '../config';
import { ApiError } from '../errors';
import type { KafkaPartition } from './partition';

const DAY_MS = 86_400_000;

export const TOPIC_SETTINGS = {
  'cleanup.policy': setting(listOf(choice('compact', 'delete')), 'delete'),
  'compression.type': setting(choice('uncompressed', 'zstd', 'lz4', 'snappy', 'gzip', 'producer'), 'producer'),
  ...CODEC_LEVEL_SETTINGS,
  'delete.retention.ms': setting(long(0), DAY_MS),
  'max.compaction.lag.ms': setting(long(1), MAX_LONG),
  'max.message.bytes': setting(int(0), 1048588),
  'message.timestamp.after.max.ms': setting(long(0), 3_600_000),
  'message.timestamp.before.max.ms': setting(long(0), MAX_LONG),
  'message.timestamp.type': setting(choice('CreateTime', 'LogAppendTime'), 'CreateTime'),
  'min.cleanable.dirty.ratio': setting(RATIO, 0.5),
  'min.compaction.lag.ms': setting(long(0), 0),
  'min.insync.replicas': setting(int(1), 1),
  'retention.bytes': setting(long(), -1),
  'retention.ms': setting(long(-1), 7 * DAY_MS),
  'segment.bytes': setting(int(2 ** 20), 2 ** 30),
  'segment.ms': setting(long(1), 7 * DAY_MS),
  'unclean.leader.election.enable': setting(BOOLEAN, false),
  // These concern only the disk, and change nothing that a client can see.
  'file.delete.delay.ms': setting(long(0), 60_000),
  'flush.messages': setting(long(1), MAX_LONG),
  'flush.ms': setting(long(0), MAX_LONG),
  'index.interval.bytes': setting(int(0), 4096),
  preallocate: setting(BOOLEAN, false),
  'follower.replication.throttled.replicas': fixed(TEXT, ''),
  'leader.replication.throttled.replicas': fixed(TEXT, ''),
  'local.retention.bytes': fixed(long(-2), -2),
  'local.retention.ms': fixed(long(-2), -2),
  'remote.log.copy.disable': fixed(BOOLEAN, false),
  'remote.log.delete.on.disable': fixed(BOOLEAN, false),
  'remote.storage.enable': fixed(BOOLEAN, false),
  'segment.index.bytes': fixed(int(4), 10485760),
  'segment.jitter.ms': fixed(long(0), 0),
};

/** A topic's own settings, checked, and what follows from them. */
export interface TopicSetup {
  readonly overrides: Properties;
  readonly config: Config<typeof TOPIC_SETTINGS>;
  /** What the leader re-encodes batches with, unless it keeps the producer's bytes. */
  readonly codec?: Codec;
}

export const DEFAULT_SETUP: TopicSetup = { overrides: new Map(), config: parseConfig(TOPIC_SETTINGS, new Map()) };

function checkedConfig(overrides: Properties): TopicSetup['config'] {
  const invalid = (reason: string): ApiError => new ApiError('InvalidConfiguration', reason);
  const unknown = [...overrides.keys()].find((name) => !Object.hasOwn(TOPIC_SETTINGS, name));
  if (unknown !== undefined) throw invalid(`Unknown topic config name: ${unknown}`);
  const config = parseConfig(TOPIC_SETTINGS, overrides);
  const [min, max] = [config['min.compaction.lag.ms'], config['max.compaction.lag.ms']];
  if (min <= max) return config;
  throw invalid(`conflict topic config setting min.compaction.lag.ms (${min}) > max.compaction.lag.ms (${max})`);
}

export function* setUpTopic(overrides: Properties): Task<TopicSetup> {
  const config = checkedConfig(overrides);
  const type = config['compression.type'];
  if (type === 'producer') return { overrides, config };
  return { overrides, config, codec: yield* fromHost(loadCodec(type === 'uncompressed' ? 'none' : type, config)) };
}

const MAX_NAME_LENGTH = 249;

export function nameProblem(name: string): string | undefined {
  if (name === '') return 'the empty string is not allowed';
  if (name === '.' || name === '..') return `'${name}' is not allowed`;
  if (name.length > MAX_NAME_LENGTH)
    return `the length of '${name}' is longer than the max allowed length ${MAX_NAME_LENGTH}`;
  if (/[^\w.-]/.test(name))
    return `'${name}' contains one or more characters other than ASCII alphanumerics, '.', '_' and '-'`;
  return undefined;
}

export class KafkaTopic extends Topic<KafkaPartition> {
  declare readonly cluster: KafkaCluster;

  constructor(
    cluster: KafkaCluster,
    name: string,
    readonly id: string,
    public setup: TopicSetup,
  ) {
    super(cluster, name);
  }

  get config(): TopicSetup['config'] {
    return this.setup.config;
  }

  get isCompacted(): boolean {
    return this.config['cleanup.policy'].includes('compact');
  }

  get segmentRules(): SegmentRules {
    const { config } = this;
    return {
      segmentBytes: config['segment.bytes'],
      segmentMs: Math.min(config['segment.ms'], this.isCompacted ? config['max.compaction.lag.ms'] : Infinity),
    };
  }
}
