// A broker's error codes, with the exceptions that the Java client makes of them.
import { UserError } from '../sim/user-error';

const PACKAGE = 'org.apache.kafka.common.';

/** As Java prints an exception: its class, then its message. */
export const exception = (name: string, message: string): string => `${PACKAGE}errors.${name}Exception: ${message}`;

export const kafkaException = (message: string): string => `${PACKAGE}KafkaException: ${message}`;

export const invalidRecord = (message: string): string => `${PACKAGE}InvalidRecordException: ${message}`;

/** The tools print an exception whole in one place, and only its reason in another. */
export class JavaError extends UserError {
  constructor(
    className: string,
    readonly reason: string,
    causes: readonly string[] = [],
  ) {
    super([`${className}: ${reason}`, ...causes].join('\nCaused by: '));
  }
}

/** A request that the cluster refuses. */
export class ApiError extends JavaError {
  constructor(name: string, reason: string) {
    super(`${PACKAGE}errors.${name}Exception`, reason);
  }
}

export class ConfigError extends JavaError {
  constructor(reason: string) {
    super(`${PACKAGE}config.ConfigException`, reason);
  }
}

export const illegalArgument = (reason: string): JavaError =>
  new JavaError('java.lang.IllegalArgumentException', reason);

/** A setting that the producer finds fault with only as it starts. */
export const failedToConstruct = (reason: string): JavaError =>
  new JavaError(`${PACKAGE}KafkaException`, 'Failed to construct kafka producer', [new ConfigError(reason).message]);

export interface ProduceError {
  code: string;
  isRetriable: boolean;
  exception: string;
  /** What the broker or the client added to the code. */
  detail?: string;
  /** By place in the batch, for the records that were themselves at fault. */
  recordErrors?: ReadonlyMap<number, string>;
}

const retriable = (code: string, name: string, message: string): ProduceError => ({
  code,
  isRetriable: true,
  exception: exception(name, message),
});

const fatal = (code: string, name: string, message: string): ProduceError => ({
  ...retriable(code, name, message),
  isRetriable: false,
});

export const NOT_LEADER = retriable(
  'NOT_LEADER_OR_FOLLOWER',
  'NotLeaderOrFollower',
  'For requests intended only for the leader, this error indicates that the broker is not the current leader. For requests intended for any replica, this error indicates that the broker is not a replica of the topic partition.',
);
export const NOT_ENOUGH_REPLICAS = retriable(
  'NOT_ENOUGH_REPLICAS',
  'NotEnoughReplicas',
  'Messages are rejected since there are fewer in-sync replicas than required.',
);
export const NOT_ENOUGH_REPLICAS_AFTER_APPEND = retriable(
  'NOT_ENOUGH_REPLICAS_AFTER_APPEND',
  'NotEnoughReplicasAfterAppend',
  'Messages are written to the log, but to fewer in-sync replicas than required.',
);
export const OUT_OF_ORDER = retriable(
  'OUT_OF_ORDER_SEQUENCE_NUMBER',
  'OutOfOrderSequence',
  'The broker received an out of order sequence number.',
);
export const STALE_EPOCH = fatal(
  'INVALID_PRODUCER_EPOCH',
  'InvalidProducerEpoch',
  'Producer attempted to produce with an old epoch.',
);
export const UNKNOWN_TOPIC = fatal(
  'UNKNOWN_TOPIC_OR_PARTITION',
  'UnknownTopicOrPartition',
  'This server does not host this topic-partition.',
);
export const MESSAGE_TOO_LARGE = fatal(
  'MESSAGE_TOO_LARGE',
  'RecordTooLarge',
  'The request included a message larger than the max message size the server will accept.',
);
export const LARGER_THAN_SEGMENT = fatal(
  'RECORD_LIST_TOO_LARGE',
  'RecordBatchTooLarge',
  'The request included message batch larger than the configured segment size on the server.',
);

export function disconnected(brokerId: number, isTimeout: boolean): ProduceError {
  const detail = `Disconnected from node ${brokerId}${isTimeout ? ' due to timeout' : ''}`;
  const [code, name] = isTimeout ? ['REQUEST_TIMED_OUT', 'Timeout'] : ['NETWORK_EXCEPTION', 'Network'];
  return { ...retriable(code, name, detail), detail };
}
