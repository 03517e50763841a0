// Follows ConsoleConsumer and ConsoleConsumerOptions.

import { Worker } from '../../cluster/worker';
import { worldOf } from '../../cluster/world';
import { notSimulated } from '../../shell/arguments';
import { type Call, command } from '../../shell/command';
import { flag, option, repeated, TEXT, unmodelled } from '../../shell/options';
import { NOTE_PREFIX, note } from '../../shell/process';
import { BrokenPipe, printLine } from '../../shell/streams';
import { Interrupted, type Task, until } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { Consumer } from '../client/consumer/consumer';
import type { ClientLog } from '../client/consumer/membership';
import { type Application, runPollLoop } from '../client/consumer/poll-loop';
import { type ConsumerConfig, consumerConfig } from '../client/consumer/settings';
import { type LedPartition, metadataOf, offsetAt, partitionsOf } from '../client/lookups';
import { choice, int, isLong, long, type Properties } from '../config';
import { JavaError } from '../errors';
import { kafkaTransport } from '../full-server';
import { Errors } from '../protocol/errors';
import { Timestamps } from '../protocol/fetch';
import { NO_LEADER } from '../protocol/metadata';
import type { Transport } from '../protocol/transport';
import { type Formatter, formatOffsetRecord, loadFormatter } from './formatter';
import {
  kafkaTool,
  logFormat,
  logLine,
  logMetadataIssue,
  OPTIONAL_SERVER,
  toolProperties,
  usageError,
  warnOfOldFlags,
} from './tool';
import { topicFilter } from './topic-filter';

const OPTIONS = {
  server: OPTIONAL_SERVER,
  topic: option('--topic <String: topic>', TEXT, { help: 'The topic to read' }),
  include: option('--include <String: regex>', TEXT, { help: 'Read every topic that matches' }),
  fromBeginning: flag('--from-beginning', {
    help: 'Start at the earliest record, unless the group has a committed offset',
  }),
  group: option('--group <String: consumer group id>', TEXT, {
    help: 'The group to join, which remembers its offsets',
  }),
  partition: option('--partition <Integer: partition>', int(), { help: 'Read this partition alone, in no group' }),
  offset: option('--offset <String: consume offset>', TEXT, {
    help: 'A number, earliest or latest. Needs --partition',
  }),
  maxMessages: option('--max-messages <Integer: num_messages>', int(), { help: 'Exit after so many records' }),
  timeoutMs: option('--timeout-ms <Long: timeout_ms>', long(), { help: 'Exit after so long without a record' }),
  isolation: option('--isolation-level <String>', choice('read_uncommitted', 'read_committed'), {
    help: 'With read_committed, skip aborted records and wait behind an open transaction',
  }),
  keyDeserializer: option('--key-deserializer <String: class>', TEXT, { help: 'How keys are turned into text' }),
  valueDeserializer: option('--value-deserializer <String: class>', TEXT, { help: 'How values are turned into text' }),
  properties: repeated('--command-property <String: name=value>', TEXT, { help: "One of the consumer's settings" }),
  config: option('--command-config <String: file>', TEXT, { help: "A .properties file of the consumer's settings" }),
  formatterProperties: repeated('--formatter-property <String: name=value>', TEXT, {
    help: 'print.timestamp, print.partition, print.offset, print.headers, print.key, print.value, key.separator, line.separator, headers.separator or null.literal',
  }),
  formatterConfig: option('--formatter-config <String: file>', TEXT, {
    help: 'A .properties file of formatter properties',
  }),
  oldProperties: repeated('--consumer-property <String: name=value>', TEXT, { help: 'Now --command-property' }),
  oldConfig: option('--consumer.config <String: file>', TEXT, { help: 'Now --command-config' }),
  oldFormatterProperties: repeated('--property <String: name=value>', TEXT, { help: 'Now --formatter-property' }),
  formatter: option('--formatter <String: class>', TEXT, {
    help: 'DefaultMessageFormatter, OffsetsMessageFormatter or NoOpMessageFormatter, in org.apache.kafka.tools.consumer',
  }),
  ...unmodelled('--skip-message-on-error', '--enable-systest-events'),
};

type ConsumerCall = Call<typeof OPTIONS>;

const NEW_PROTOCOL_NOTICE =
  'The consumer rebalance protocol (KIP-848) is production-ready! Set group.protocol=consumer to try it out. See https://kafka.apache.org/documentation/#consumer_rebalance_protocol';

const FORMATTER_PACKAGE = 'org.apache.kafka.tools.consumer.';

const TIMEOUT = 'org.apache.kafka.common.errors.TimeoutException';

const timeoutOf = ({ timeoutMs = -1 }: ConsumerCall['options']): number => (timeoutMs < 0 ? Infinity : timeoutMs);

function misuseOf({
  topic,
  include,
  partition,
  offset,
  fromBeginning,
  server,
  group,
}: ConsumerCall['options']): string | undefined {
  if ((topic === undefined) === (include === undefined))
    return 'Exactly one of the following arguments is required: [topic], [include]';
  if (partition !== undefined && topic === undefined) return 'The topic is required when partition is specified.';
  if (offset !== undefined && partition === undefined) return 'The partition is required when offset is specified.';
  if (offset !== undefined && fromBeginning) return 'Options from-beginning and offset cannot be specified together.';
  if (offset !== undefined && !/^(earliest|latest)$/i.test(offset) && !(isLong(offset) && Number(offset) >= 0))
    return `The provided offset value '${offset}' is incorrect. Valid values are 'earliest', 'latest', or a non-negative long.`;
  if (server === undefined) return 'Missing required argument "[bootstrap-server]"';
  if (group !== undefined && partition !== undefined)
    return 'Options group and partition cannot be specified together.';
  return undefined;
}

function* settingsOf(call: ConsumerCall): Task<Map<string, string>> {
  const { options } = call;
  const given = yield* toolProperties(call, options.config ?? options.oldConfig, [
    ...options.properties,
    ...options.oldProperties,
  ]);
  const reset = given.get('auto.offset.reset') ?? 'earliest';
  if (options.fromBeginning && reset !== 'earliest')
    throw new UserError(
      `Can't simultaneously specify --from-beginning and 'auto.offset.reset=${reset}', please remove one option`,
    );
  if (options.fromBeginning) given.set('auto.offset.reset', 'earliest');
  const groups = new Set([options.group, given.get('group.id')].filter((name) => name !== undefined));
  if (groups.size > 1) {
    throw usageError(
      `The group ids provided in different places (directly using '--group', via '--consumer-property', or via '--consumer.config') do not match. Detected group ids: ${[...groups].map((name) => `'${name}'`).join(', ')}`,
      OPTIONS,
    );
  }
  const [group] = groups;
  const anonymous = (): [string, string][] => [
    ['group.id', `console-consumer-${worldOf(call).newRandom('console consumer').below(100_000)}`],
    ['enable.auto.commit', 'false'],
  ];
  return new Map([
    ['client.id', 'console-consumer'],
    ...(group === undefined ? anonymous() : [['group.id', group] as const]),
    ...given,
    // The option wins over a property, and its default does not.
    ...(call.given.has('isolation') ? [['isolation.level', call.options.isolation!] as const] : []),
  ]);
}

const UNKNOWN_ERROR = 'Unknown error when running consumer';

const complaint = (call: ConsumerCall, what: string, { message }: Error): string =>
  `${logFormat(call, 'ERROR', 'tools.consumer.ConsoleConsumer')(`${what}: `)}\n${message}`;

function configOf(given: Properties, call: ConsumerCall): ConsumerConfig {
  try {
    return consumerConfig(given);
  } catch (error) {
    throw error instanceof JavaError ? new UserError(complaint(call, UNKNOWN_ERROR, error)) : error;
  }
}

function logPrefix(config: ConsumerConfig): string {
  const instance = config['group.instance.id'] === undefined ? '' : `instanceId=${config['group.instance.id']}, `;
  return `[Consumer ${instance}clientId=${config['client.id']}, groupId=${config['group.id']}]`;
}

function clientLog(config: ConsumerConfig, call: ConsumerCall): ClientLog {
  return (level, logger, message) =>
    logLine(call, level, `clients.consumer.internals.${logger}`, `${logPrefix(config)} ${message}`);
}

function* formatterOf(call: ConsumerCall): Task<Formatter> {
  const { formatterConfig, formatterProperties, oldFormatterProperties, keyDeserializer, valueDeserializer } =
    call.options;
  const given = yield* toolProperties(call, formatterConfig, [...formatterProperties, ...oldFormatterProperties]);
  const { formatter = `${FORMATTER_PACKAGE}DefaultMessageFormatter` } = call.options;
  if (formatter === `${FORMATTER_PACKAGE}NoOpMessageFormatter`) return () => {};
  if (formatter === `${FORMATTER_PACKAGE}OffsetsMessageFormatter`) return formatOffsetRecord;
  if (formatter !== `${FORMATTER_PACKAGE}DefaultMessageFormatter`) {
    if (!formatter.startsWith('kafka.')) throw notSimulated(`--formatter ${formatter}`);
    // The real tool prints only the name of a class that it cannot find.
    throw new UserError(
      `${formatter}\n${NOTE_PREFIX}Kafka 4.3 has no such class. It is now ${FORMATTER_PACKAGE}${formatter.split(/[.$]/).at(-1)}`,
    );
  }
  if (keyDeserializer) given.set('key.deserializer', keyDeserializer);
  if (valueDeserializer) given.set('value.deserializer', valueDeserializer);
  return yield* loadFormatter(worldOf(call), given);
}

/** The consumer tests names whenever the metadata changes, outside this command, so a failed test only gets a note. */
function includedTopics(pattern: string, call: ConsumerCall): (name: string) => boolean {
  const matches = topicFilter(pattern);
  const verdicts = new Map<string, boolean>();
  return (name) => {
    try {
      if (!verdicts.has(name)) verdicts.set(name, matches(name));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      note(call, `${name} is not read: ${error.message}`);
      verdicts.set(name, false);
    }
    return verdicts.get(name)!;
  };
}

function* attach(consumer: Consumer, transport: Transport, call: ConsumerCall): Task {
  const { options, stderr } = call;
  const { topic, include, partition: index, offset = options.fromBeginning ? 'earliest' : 'latest' } = options;
  if (index === undefined && consumer.config['group.protocol'] === 'classic') printLine(stderr, NEW_PROTOCOL_NOTICE);
  yield* transport.awaitStartUp();
  if (topic !== undefined) {
    if (metadataOf(transport, topic).errorCode === Errors.UNKNOWN_TOPIC_OR_PARTITION)
      logMetadataIssue(call, logPrefix(consumer.config), topic, 'UNKNOWN_TOPIC_OR_PARTITION');
    consumer.lookUp(topic);
  }
  if (index === undefined) {
    consumer.subscribe(consumer.config['group.id'], topic === undefined ? includedTopics(include!, call) : [topic]);
    return;
  }
  const find = (): LedPartition | undefined => partitionsOf(metadataOf(transport, topic!))[index];
  const hasLeader = (): boolean => transport.isListening(find()?.leaderId ?? NO_LEADER);
  if (!(yield* until(transport.metadataChanged, hasLeader, transport.world.scheduler.now + timeoutOf(options))))
    throw new UserError(TIMEOUT);
  const partition = find()!;
  const named = { earliest: Timestamps.EARLIEST, latest: Timestamps.LATEST }[offset.toLowerCase()];
  consumer.seek([
    {
      ...partition,
      offset:
        named === undefined
          ? Number(offset)
          : offsetAt(transport, partition, named, consumer.config['isolation.level'])!,
    },
  ]);
}

export const TOOL = kafkaTool(
  command({
    summary: 'This tool helps to read data from Kafka topics and outputs it to standard output.',
    options: OPTIONS,
    *run(call) {
      const { options, stdout, stderr } = call;
      const misuse = misuseOf(options);
      if (misuse) throw usageError(misuse, OPTIONS);
      const renamed = [
        ['oldProperties', 'properties'],
        ['oldConfig', 'config'],
        ['oldFormatterProperties', 'formatterProperties'],
      ] as const;
      warnOfOldFlags(call, OPTIONS, renamed, 'Option');
      const given = yield* settingsOf(call);
      const format = yield* formatterOf(call);
      const config = configOf(given, call);
      const transport = kafkaTransport(call, config['client.id']);
      const consumer = new Consumer(transport, config['client.id'], config, new Worker(call), {
        log: clientLog(config, call),
      });
      const { maxMessages = -1 } = options;
      let count = 0;
      let unprintable: UserError | undefined;
      const printRun: Application['printRun'] = (cursor, text, most) => {
        const printed = cursor.writeValueLines(text, maxMessages < 0 ? most : Math.min(most, maxMessages - count - 1));
        count += printed;
        return printed;
      };
      let isReported = false;
      const report = (error: UserError): void => {
        if (!isReported)
          printLine(stderr, complaint(call, 'Error processing message, terminating consumer process', error));
        isReported = true;
      };
      try {
        if (maxMessages !== 0) yield* attach(consumer, transport, call);
        const isSatisfied =
          maxMessages === 0 ||
          (yield* runPollLoop(consumer, {
            output: stdout,
            timeoutMs: timeoutOf(options),
            onFailure: report,
            printRun: format.printsValueLines ? printRun : undefined,
            printerFor: (partition) => (stored, text) => {
              count++;
              try {
                format(stored, text, partition);
              } catch (error) {
                if (!(error instanceof UserError)) throw error;
                unprintable = error;
              }
              return count !== maxMessages && !unprintable;
            },
          }));
        if (!isSatisfied && !consumer.isAssigned)
          note(call, 'The time ran out before the consumer had joined its group, which takes 3 s for a new one.');
        if (!isSatisfied) throw new UserError(TIMEOUT);
      } catch (error) {
        if (error instanceof BrokenPipe) printLine(stderr, 'Unable to write to standard out, closing consumer.');
        else if (error instanceof UserError) report(error);
        else if (!(error instanceof Interrupted)) throw error;
      }
      printLine(stderr, `Processed a total of ${count} messages`);
      if (unprintable) throw new UserError(complaint(call, UNKNOWN_ERROR, unprintable));
    },
  }),
);
