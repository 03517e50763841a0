// Follows ConsoleProducer.
import { feedLines } from '../../cluster/feed';
import { textLines } from '../../cluster/input-options';
import { type Call, command } from '../../shell/command';
import { flag, type Option, option, repeated, TEXT, unmodelled } from '../../shell/options';
import { note, type Process } from '../../shell/process';
import { printLine } from '../../shell/streams';
import { Interrupted, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { CONSOLE_DEFAULTS, planProducer } from '../client/producer/plan';
import type { KafkaProducer } from '../client/producer/producer';
import { int, long } from '../config';
import { kafkaTransport } from '../full-server';
import { lineMessageReader, withJavaLineEnds } from './line-reader';
import { logFailures, logWarnings, noteDeletedTopic } from './producer-log';
import { executionFailure, kafkaTool, OPTIONAL_SERVER, toolProperties, usageError, warnOfOldFlags } from './tool';

const standsFor = (usage: string, name: string, type = int()) => option(usage, type, { help: `Sets ${name}` });

/** Each flag is listed under the setting that it stands for. A flag wins over a property. */
const SETTING_FLAGS = {
  acks: option('--request-required-acks <String: acks>', TEXT, { help: 'Sets acks' }),
  'linger.ms': standsFor('--timeout <Long: timeout_ms>', 'linger.ms, which is 1000 here', long()),
  retries: standsFor('--message-send-max-retries <Integer>', 'retries, which is 3 here'),
  'request.timeout.ms': standsFor('--request-timeout-ms <Integer>', 'request.timeout.ms, which is 1500 here'),
  'retry.backoff.ms': standsFor('--retry-backoff-ms <Long>', 'retry.backoff.ms', long()),
  'batch.size': {
    ...standsFor('--batch-size <Integer: size>', 'batch.size'),
    aliases: ['--max-partition-memory-bytes'],
  },
  'buffer.memory': standsFor('--max-memory-bytes <Long>', 'buffer.memory', long()),
  'max.block.ms': standsFor('--max-block-ms <Long>', 'max.block.ms', long()),
  'metadata.max.age.ms': standsFor('--metadata-expiry-ms <Long>', 'metadata.max.age.ms', long()),
  'send.buffer.bytes': standsFor('--socket-buffer-size <Integer: size>', 'send.buffer.bytes'),
} satisfies Record<string, Option>;

const OPTIONS = {
  server: OPTIONAL_SERVER,
  topic: option('--topic <String: topic>', TEXT, { help: 'The topic to write to', required: true }),
  sync: flag('--sync', { help: 'Wait for the answer to each record before reading the next' }),
  codec: option('--compression-codec <String: codec>', TEXT, {
    help: 'none, gzip, snappy, lz4 or zstd. Without a value, gzip',
    implied: 'gzip',
  }),
  ...SETTING_FLAGS,
  properties: repeated('--command-property <String: name=value>', TEXT, { help: "One of the producer's settings" }),
  config: option('--command-config <String: file>', TEXT, { help: "A .properties file of the producer's settings" }),
  readerProperties: repeated('--reader-property <String: name=value>', TEXT, {
    help: 'parse.key, key.separator, parse.headers, headers.delimiter, headers.separator, headers.key.separator, null.marker or ignore.error',
  }),
  readerConfig: option('--reader-config <String: file>', TEXT, { help: 'A .properties file of reader properties' }),
  oldProperties: repeated('--producer-property <String: name=value>', TEXT, { help: 'Now --command-property' }),
  oldConfig: option('--producer.config <String: file>', TEXT, { help: 'Now --command-config' }),
  oldReaderProperties: repeated('--property <String: name=value>', TEXT, { help: 'Now --reader-property' }),
  ...unmodelled('--line-reader <String: class>'),
};

type ProducerCall = Call<typeof OPTIONS>;

function* settingsOf(call: ProducerCall): Task<Map<string, string>> {
  const { options } = call;
  const given = yield* toolProperties(call, options.config ?? options.oldConfig, [
    ...options.properties,
    ...options.oldProperties,
  ]);
  const { codec = 'none' } = options;
  if ((given.get('compression.type')?.trim() ?? codec) !== codec)
    note(call, `this tool overwrites compression.type with ${codec}. Only --compression-codec sets it`);
  for (const name of ['key.serializer', 'value.serializer'])
    if (given.delete(name)) note(call, `this tool sends text as it is, and ignores ${name}`);
  for (const name of Object.keys(SETTING_FLAGS) as (keyof typeof SETTING_FLAGS)[])
    if (options[name] !== undefined) given.set(name, String(options[name]));
  given.set('compression.type', codec).set('bootstrap.servers', options.server!);
  return new Map([...Object.entries(CONSOLE_DEFAULTS), ['client.id', 'console-producer'], ...given]);
}

/** With --sync the first failure ends the tool. */
function awaitingEach(producer: KafkaProducer, process: Process): () => Task {
  let failure: string | undefined;
  producer.onRefusal = (error) => {
    failure = error;
  };
  producer.onResult = (batch) => {
    failure = batch.error;
    noteDeletedTopic(batch, process);
  };
  return function* () {
    yield* producer.awaitLast();
    if (failure) throw new UserError(executionFailure(failure));
  };
}

export const TOOL = kafkaTool(
  command({
    summary: 'This tool helps to read data from standard input and publish it to Kafka.',
    options: OPTIONS,
    *run(call) {
      const { options, stdin } = call;
      const renamed = [
        ['oldProperties', 'properties'],
        ['oldConfig', 'config'],
        ['oldReaderProperties', 'readerProperties'],
      ] as const;
      warnOfOldFlags(call, OPTIONS, renamed, 'Warning:');
      if (!options.server?.trim()) throw usageError('Error while validating the bootstrap address\n', OPTIONS);
      if (!options.server.split(',').every((server) => /:\d+$/.test(server)))
        throw usageError('Please provide valid host:port like host1:9091,host2:9092\n', OPTIONS);
      const lines = textLines(withJavaLineEnds(stdin), undefined);
      const reading = yield* toolProperties(call, options.readerConfig, [
        ...options.readerProperties,
        ...options.oldReaderProperties,
      ]);
      const parser = lineMessageReader(reading, lines);
      const producer = yield* (yield* planProducer(
        kafkaTransport(call),
        options.topic,
        yield* settingsOf(call),
      )).open();
      logWarnings(producer, call);
      if (!options.sync) logFailures(producer, call);
      stdin.prompt = '>';
      try {
        // The real tool's shutdown hook closes the producer, so Ctrl-C and a bad line both deliver what came before.
        try {
          yield* feedLines(lines, parser, producer, {
            afterLine: options.sync ? awaitingEach(producer, call) : undefined,
          });
        } catch (error) {
          if (error instanceof UserError && producer.transactions) {
            printLine(call.stderr, error.message);
            note(call, 'this tool never begins a transaction. lab produce and kafka-producer-perf-test do');
            yield* producer.flush();
            return 1;
          }
          if (error instanceof UserError || error instanceof Interrupted) yield* producer.flush();
          throw error;
        }
        yield* producer.flush();
        return 0;
      } finally {
        producer.close();
      }
    },
  }),
);
