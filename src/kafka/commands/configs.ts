// Follows ConfigCommand, for topics.
import { notSimulated } from '../../shell/arguments';
import { type Call, command } from '../../shell/command';
import { flag, option, repeated, TEXT, unmodelled } from '../../shell/options';
import { printLine, printLines } from '../../shell/streams';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { compareText } from '../../sim/words';
import { ApiError, ConfigError } from '../errors';
import { type KafkaTopic, setUpTopic, TOPIC_SETTINGS } from '../server/topic';
import {
  ADMIN_OPTIONS,
  executionFailure,
  kafkaTool,
  reach,
  requireOneAction,
  splitPair,
  toolProperties,
  topicsMatching,
} from './tool';

const OPTIONS = {
  ...ADMIN_OPTIONS,
  describe: flag('--describe', { help: "List a topic's own settings" }),
  alter: flag('--alter', { help: "Change a topic's settings" }),
  all: flag('--all', { help: 'With --describe, list the defaults too' }),
  topic: option('--topic <String>', TEXT, { help: "The topic's name", conflicts: ['entityType', 'entityName'] }),
  entityType: option('--entity-type <String>', TEXT, { help: 'Only topics is simulated' }),
  entityName: option('--entity-name <String>', TEXT, { help: "The topic's name" }),
  add: option('--add-config <String>', TEXT, { help: 'Such as k1=v1,k2=[v1,v2]' }),
  addFile: option('--add-config-file <String>', TEXT, { help: 'A .properties file of settings to add' }),
  remove: repeated('--delete-config <String>', TEXT, { help: 'Such as k1,k2' }),
  ...unmodelled('--broker <String>', '--broker-defaults', '--broker-logger <String>', '--entity-default'),
  ...unmodelled('--client <String>', '--client-defaults', '--client-metrics <String>', '--group <String>'),
  ...unmodelled(
    '--user <String>',
    '--user-defaults',
    '--ip <String>',
    '--ip-defaults',
    '--bootstrap-controller <String>',
  ),
};

type ConfigsCall = Call<typeof OPTIONS>;

/** The broker setting that gives a topic setting its default, where that is not just `log.` and the name. */
const BROKER_NAMES: Record<string, string> = {
  'delete.retention.ms': 'log.cleaner.delete.retention.ms',
  'file.delete.delay.ms': 'log.segment.delete.delay.ms',
  'flush.messages': 'log.flush.interval.messages',
  'max.compaction.lag.ms': 'log.cleaner.max.compaction.lag.ms',
  'max.message.bytes': 'message.max.bytes',
  'min.cleanable.dirty.ratio': 'log.cleaner.min.cleanable.ratio',
  'min.compaction.lag.ms': 'log.cleaner.min.compaction.lag.ms',
  'segment.index.bytes': 'log.index.size.max.bytes',
};
const SAME_ON_BROKER = /^(compression|unclean|min\.insync)\./;
const WITHOUT_SYNONYM = /^(flush|retention|segment|segment\.jitter)\.ms$|^remote\.|\.throttled\./;

function settingLine(name: keyof typeof TOPIC_SETTINGS, own: string | undefined): string {
  const { initial } = TOPIC_SETTINGS[name];
  const synonyms = [
    own !== undefined && `DYNAMIC_TOPIC_CONFIG:${name}=${own}`,
    name === 'min.insync.replicas' && `DYNAMIC_DEFAULT_BROKER_CONFIG:${name}=${initial}`,
    !WITHOUT_SYNONYM.test(name) &&
      `DEFAULT_CONFIG:${SAME_ON_BROKER.test(name) ? name : (BROKER_NAMES[name] ?? `log.${name}`)}=${initial}`,
  ];
  return `  ${name}=${own ?? initial} sensitive=false synonyms={${synonyms.filter(Boolean).join(', ')}}`;
}

function describe({ name, setup: { overrides } }: KafkaTopic, showsAll: boolean): string[] {
  const names = (Object.keys(TOPIC_SETTINGS) as (keyof typeof TOPIC_SETTINGS)[]).filter(
    (key) => showsAll || overrides.has(key),
  );
  return [
    `${showsAll ? 'All' : 'Dynamic'} configs for topic ${name} are:`,
    ...names.sort(compareText).map((key) => settingLine(key, overrides.get(key))),
  ];
}

function* additions(call: ConfigsCall): Task<Map<string, string>> {
  // A comma inside brackets belongs to a list.
  const pairs = call.options.add?.split(/,(?![^[]*\])/) ?? [];
  if (pairs.some((pair) => !pair.includes('=')))
    throw new UserError(
      'requirement failed: Invalid entity config: all configs to be added must be in the format "key=val" or  "key=[val1,val2]" to group values which contain commas.',
    );
  const tidied = pairs.map((pair) =>
    splitPair(pair)
      .map((part) => part.replace(/[[\]]/g, '').trim())
      .join('='),
  );
  return yield* toolProperties(call, call.options.addFile, tidied);
}

function* alter(name: string, call: ConfigsCall): Task {
  const added = yield* additions(call);
  const cluster = yield* reach(call, 'incrementalAlterConfigs');
  const topic = cluster.topics.get(name);
  if (!topic) throw new ApiError('UnknownTopicOrPartition', `The topic '${name}' does not exist.`);
  const overrides = new Map([...topic.setup.overrides, ...added]);
  for (const key of call.options.remove.flatMap((list) => list.split(','))) overrides.delete(key.trim());
  cluster.reconfigure(topic, yield* setUpTopic(overrides));
  printLine(call.stdout, `Completed updating config for topic ${name}.`);
}

function* act(call: ConfigsCall): Task {
  const { options, given, stdout } = call;
  const name = options.topic ?? options.entityName;
  if (options.topic === undefined && options.entityType === undefined)
    throw new UserError('At least one entity type must be specified');
  if ((options.entityType ?? 'topics') !== 'topics') throw notSimulated(`--entity-type ${options.entityType}`);
  if (options.describe) {
    const topics = topicsMatching(yield* reach(call, 'listTopics')).filter(
      (topic) => topic.name === (name ?? topic.name),
    );
    if (topics.length === 0 && name !== undefined)
      printLine(stdout, `The topic '${name}' doesn't exist and doesn't have dynamic config.`);
    return printLines(
      stdout,
      topics.flatMap((topic) => describe(topic, options.all)),
    );
  }
  if (name === undefined) throw new UserError('An entity name must be specified with --alter of topics');
  if (!given.has('add') && !given.has('addFile') && !given.has('remove'))
    throw new UserError(
      'At least one of --add-config, --add-config-file, or --delete-config must be specified with --alter',
    );
  yield* alter(name, call);
}

const argumentsOf = ({ given, options }: ConfigsCall): string =>
  [...given]
    .flatMap(([name, spelling]) =>
      [options[name]].flat().map((value) => (value === true ? spelling : `${spelling} ${value}`)),
    )
    .join(' ');

export const TOOL = kafkaTool(
  command({
    summary: "This tool helps to manipulate and describe a topic's config.",
    options: OPTIONS,
    *run(call) {
      requireOneAction(['describe', 'alter'], call.given, '--describe, --alter', OPTIONS);
      try {
        yield* act(call);
      } catch (error) {
        const refusal = error instanceof ConfigError ? new ApiError('InvalidConfiguration', error.reason) : error;
        if (!(refusal instanceof ApiError)) throw error;
        throw new UserError(
          `Error while executing config command with args '${argumentsOf(call)}'\n${executionFailure(refusal.message)}`,
        );
      }
    },
  }),
);
