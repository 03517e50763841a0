// Follows TopicCommand.
import type { Misuse } from '../../shell/arguments';
import { type Call, command, type Dialect } from '../../shell/command';
import { complaint, JOPT } from '../../shell/jopt';
import { flag, NAME_AND_VALUE, option, repeated, TEXT, unmodelled } from '../../shell/options';
import { note } from '../../shell/process';
import { printLine, printLines } from '../../shell/streams';
import { fromHost, type Task } from '../../sim/task';
import type { UserError } from '../../sim/user-error';
import { allTopics, metadataOf } from '../client/lookups';
import { isInt } from '../config';
import { illegalArgument, JavaError } from '../errors';
import { BROKER_DEFAULT } from '../protocol/admin';
import { Errors, throwIfFailed } from '../protocol/errors';
import { isInternalTopic } from '../protocol/internal-topics';
import type { TopicMetadata } from '../protocol/metadata';
import { topicConfig } from '../protocol/topic-settings';
import type { Transport } from '../protocol/transport';
import { basicTransport } from '../transport';
import { ADMIN_OPTIONS, kafkaTool, logLine, reach, requireOneAction, splitPair, usageError } from './tool';

const ACTIONS = ['list', 'describe', 'create', 'alter', 'delete'] as const;

const OPTIONS = {
  ...ADMIN_OPTIONS,
  list: flag('--list', { help: 'List the topics' }),
  describe: flag('--describe', { help: 'Show each partition with its leader and replicas' }),
  create: flag('--create', { help: 'Create a topic' }),
  alter: flag('--alter', { help: 'Give a topic more partitions' }),
  delete: flag('--delete', { help: 'Delete topics' }),
  topic: option('--topic <String: topic>', TEXT, { help: 'A name for --create, and otherwise a regular expression' }),
  topicId: option('--topic-id <String: topic-id>', TEXT, { help: 'The topic to describe' }),
  partitions: option('--partitions <Integer: # of partitions>', TEXT, {
    help: 'How many partitions it has in all',
    conflicts: ['list', 'describe', 'delete'],
  }),
  replicas: option('--replication-factor <Integer: replication factor>', TEXT, {
    help: 'How many copies of each partition there are',
    conflicts: ['list', 'describe', 'delete', 'assignment'],
  }),
  assignment: option('--replica-assignment <String: 1:2,2:3>', TEXT, {
    help: "Each partition's brokers, the preferred leader first",
    conflicts: ['list', 'describe', 'delete'],
  }),
  config: repeated('--config <String: name=value>', TEXT, {
    help: 'A setting of the new topic',
    conflicts: ['list', 'describe', 'delete'],
  }),
  ifExists: flag('--if-exists', { help: 'Do not fail if there is no such topic', conflicts: ['create', 'list'] }),
  ifNotExists: flag('--if-not-exists', {
    help: 'Do not fail if the topic exists',
    conflicts: ['list', 'describe', 'delete', 'alter'],
  }),
  excludeInternal: flag('--exclude-internal', { help: "Leave out Kafka's own topics" }),
  withOverrides: flag('--topics-with-overrides', { help: 'Describe only topics that have settings' }),
  underReplicated: flag('--under-replicated-partitions', {
    help: 'Describe only partitions with a replica out of sync',
  }),
  unavailable: flag('--unavailable-partitions', { help: 'Describe only partitions without a leader' }),
  underMinIsr: flag('--under-min-isr-partitions', { help: 'Describe only partitions under min.insync.replicas' }),
  atMinIsr: flag('--at-min-isr-partitions', { help: 'Describe only partitions at min.insync.replicas' }),
  ...unmodelled('--delete-config <String: name>', '--partition-size-limit-per-response <Integer: size>'),
};

type TopicsCall = Call<typeof OPTIONS>;

const adminFailure = (kind: string, reason: string): JavaError =>
  new JavaError(`org.apache.kafka.tools.Admin${kind}Exception`, reason);

/** The real tool reads its numbers only after it has connected, so a bad one is not reported as a usage error. */
function integerOf(name: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (isInt(text)) return Number(text);
  const cause = `java.lang.NumberFormatException: For input string: "${text}"`;
  throw new JavaError(
    'joptsimple.OptionArgumentConversionException',
    `Cannot parse argument '${text}' of option ${name}`,
    [`joptsimple.internal.ReflectionException: ${cause}`, cause],
  );
}

function parseAssignment(text: string): number[][] {
  const assignment = text.split(',').map((list) =>
    list.split(':').map((id) => {
      if (!isInt(id.trim())) throw illegalArgument(`For input string: "${id.trim()}"`);
      return Number(id);
    }),
  );
  for (const [index, ids] of assignment.entries()) {
    const repeats = new Set(ids.filter((id, place) => ids.indexOf(id) !== place));
    if (repeats.size > 0)
      throw adminFailure('CommandFailed', `Partition replica lists may not contain duplicate entries: ${[...repeats]}`);
    if (ids.length !== assignment[0]!.length)
      throw adminFailure('Operation', `Partition ${index} has different replication factor: [${ids.join(', ')}]`);
  }
  return assignment;
}

function create(transport: Transport, call: TopicsCall): void {
  const { options, stdout } = call;
  const partitions = integerOf('partitions', options.partitions);
  const replicas = integerOf('replication-factor', options.replicas);
  const name = options.topic!;
  if (options.config.some((pair) => !pair.includes('=')))
    throw illegalArgument(
      'requirement failed: Invalid topic config: all configs to be added must be in the format "key=val".',
    );
  const assignment = options.assignment === undefined ? undefined : parseAssignment(options.assignment);
  if (/[._]/.test(name)) {
    printLine(
      stdout,
      "WARNING: Due to limitations in metric names, topics with a period ('.') or underscore ('_') could collide. To avoid issues it is best to use either, but not both.",
    );
  }
  if (replicas !== undefined && (replicas < 1 || replicas > 32767))
    throw illegalArgument('The replication factor must be between 1 and 32767 inclusive');
  if (partitions !== undefined && partitions < 1) throw illegalArgument('The partitions must be greater than 0');
  if (options.ifNotExists && metadataOf(transport, name).errorCode === Errors.NONE) return;
  const overrides = new Map(
    options.config.map((pair) =>
      NAME_AND_VALUE.parse(
        splitPair(pair)
          .map((part) => part.trim())
          .join('='),
      ),
    ),
  );
  // The real tool checks the settings itself, so a bad value gets the client's exception and not the broker's.
  topicConfig(overrides);
  const topic = {
    name,
    numPartitions: partitions ?? BROKER_DEFAULT,
    replicationFactor: replicas ?? BROKER_DEFAULT,
    assignments: assignment?.map((brokerIds, partitionIndex) => ({ partitionIndex, brokerIds })) ?? [],
    configs: [...overrides].map(([key, value]) => ({ name: key, value })),
  };
  if (transport.observed.topics.get(name)?.madeOnDemand)
    note(call, `Kafka made ${name} when a client asked for it. To replace it, stop its clients, and then delete it`);
  throwIfFailed(transport.ask('CreateTopics', { topics: [topic] }).topics[0]!);
  printLine(stdout, `Created topic ${name}.`);
}

function grow(transport: Transport, { name, partitions }: TopicMetadata, options: TopicsCall['options']): void {
  const count = integerOf('partitions', options.partitions)!;
  const assignment = options.assignment === undefined ? undefined : parseAssignment(options.assignment);
  const assignments = assignment?.slice(partitions.length).map((brokerIds) => ({ brokerIds })) ?? null;
  throwIfFailed(transport.ask('CreatePartitions', { topics: [{ name, count, assignments }] }).results[0]!);
}

/** A plain name matches only itself, so it needs no engine for regular expressions to be loaded. */
function* topicsNamed(transport: Transport, pattern: string | undefined): Task<TopicMetadata[]> {
  if (/^[\w-]+$/.test(pattern ?? '')) return allTopics(transport).filter(({ name }) => name === pattern);
  return (yield* fromHost(import('./topic-filter'))).topicsMatching(transport, pattern);
}

function* act(call: TopicsCall): Task {
  const { options, stdout } = call;
  // Nearly every script makes a topic, so that loads nothing which only the other actions need.
  const basic = options.create || options.alter ? basicTransport(call) : undefined;
  const transport = yield* reach(call, options.create ? 'createTopics' : 'listTopics', basic);
  if (options.create) return create(transport, call);
  const describing = options.describe ? yield* fromHost(import('./topic-description')) : undefined;
  const { topic: pattern, topicId } = options;
  const topics = (yield* topicsNamed(transport, topicId === undefined ? pattern : undefined)).filter(
    (topic) =>
      topic.topicId === (topicId ?? topic.topicId) && !(options.excludeInternal && isInternalTopic(topic.name)),
  );
  if (options.list) return printLine(stdout, topics.map(({ name }) => name).join('\n'));
  if (topics.length === 0 && (topicId ?? pattern) !== undefined && !options.ifExists)
    throw illegalArgument(
      `${topicId === undefined ? `Topic '${pattern}'` : `TopicId '${topicId}'`} does not exist as expected`,
    );
  for (const topic of topics) {
    if (describing) printLines(stdout, describing.describeTopic(transport, topic.name, options));
    else if (options.alter) grow(transport, topic, options);
    else throwIfFailed(transport.ask('DeleteTopics', { topicNames: [topic.name] }).responses[0]!);
  }
}

function checkUsage({ options, given }: TopicsCall): void {
  const fail = (message: string): UserError => usageError(message, OPTIONS);
  requireOneAction(ACTIONS, given, '--list, --describe, --create, --alter or --delete', OPTIONS);
  if (!options.list && !options.describe && options.topic === undefined)
    throw fail('Missing required argument "[topic]"');
  if (options.alter && given.has('config'))
    throw fail(
      'Option combination "[[bootstrap-server], [config]]" can\'t be used with option "[alter]" (To alter topic configurations, the kafka-configs tool can be used.)',
    );
  if (options.alter && options.partitions === undefined) throw fail('Missing required argument "[partitions]"');
  if (options.alter && given.has('replicas'))
    throw fail('Option "[replication-factor]" can\'t be used with option "[alter]"');
  if (options.create && given.has('assignment') && given.has('partitions'))
    throw fail('Option "[replica-assignment]" can\'t be used with option "[partitions]"');
}

const UNCAUGHT: Partial<Record<Misuse['kind'], string>> = {
  'unknown option': 'joptsimple.UnrecognizedOptionException',
  'missing value': 'joptsimple.OptionMissingRequiredArgumentException',
  'missing option': 'java.lang.IllegalArgumentException',
};

/** Unlike the other tools, this one lets its parser's exceptions through. */
const DIALECT: Dialect = {
  ...JOPT,
  explain(misuse, path, usage, outputs) {
    const reason = misuse.kind === 'missing option' ? '--bootstrap-server must be specified' : complaint(misuse, usage);
    if (!UNCAUGHT[misuse.kind]) return JOPT.explain(misuse, path, usage, outputs);
    printLine(outputs.stderr, `${reason}\n${UNCAUGHT[misuse.kind]}: ${reason}\n`);
    return 1;
  },
};

export const TOOL = kafkaTool(
  command({
    summary: 'This tool helps to create, delete, describe, or change a topic.',
    bareSummary: 'Create, delete, describe, or change a topic.',
    options: OPTIONS,
    *run(call) {
      checkUsage(call);
      try {
        yield* act(call);
        return 0;
      } catch (error) {
        if (!(error instanceof JavaError)) throw error;
        printLine(call.stdout, `Error while executing topic command : ${error.reason}`);
        logLine(call, 'ERROR', 'tools.TopicCommand', `${error.message}\n`);
        return 1;
      }
    },
  }),
  DIALECT,
);
