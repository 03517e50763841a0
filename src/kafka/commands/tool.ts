// What Kafka's command-line tools have in common.
import { type Call, type Command, loaded, type Tool } from '../../shell/command';
import { JOPT, optionTable } from '../../shell/jopt';
import { type OptionTable, option, TEXT } from '../../shell/options';
import type { Process } from '../../shell/process';
import { printLine } from '../../shell/streams';
import { type Task, until } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { compareText } from '../../sim/words';
import { type KafkaCluster, kafkaOf } from '../cluster';
import { ApiError } from '../errors';
import type { KafkaTopic } from '../topic';

const ADMIN_TIMEOUT_MS = 60_000;

export const kafkaTool = (command: Command): Tool => ({ dialect: JOPT, load: loaded(command) });

export const SERVER = option('--bootstrap-server <String: server to connect to>', TEXT, {
  help: 'Any address will do: there is one cluster',
  required: true,
});

export const ADMIN_OPTIONS = {
  server: SERVER,
  commandConfig: option('--command-config <String: file>', TEXT, {
    help: 'Connection settings, which nothing here needs',
  }),
};

/** A complaint about the command line, which these tools follow with their options. */
export const usageError = (message: string, options: OptionTable): UserError =>
  new UserError([message, ...optionTable({ options })].join('\n'));

/** The cluster, once a broker answers. `callName` is what the admin client says that it was doing. */
export function* reach(call: Process & Pick<Call<OptionTable>, 'operands'>, callName: string): Task<KafkaCluster> {
  const cluster = kafkaOf(call);
  if (!(yield* until(cluster.changed, () => cluster.isReachable, call.shell.scheduler.now + ADMIN_TIMEOUT_MS)))
    throw new ApiError('Timeout', `Timed out waiting for a node assignment. Call: ${callName}`);
  yield* cluster.connect();
  return cluster;
}

/** A line of log4j's. */
export function logLine({ shell, stderr }: Process, level: 'WARN' | 'ERROR', message: string, logger: string): void {
  const time = new Date(shell.scheduler.timestamp).toISOString().replace('T', ' ').replace('.', ',').slice(0, -1);
  printLine(stderr, `[${time}] ${level} ${message} (${logger})`);
}

/** The tools take a comma for `|`, and drop spaces and outer quotes. */
export function topicPattern(text: string): RegExp {
  const source = text
    .trim()
    .replaceAll(',', '|')
    .replaceAll(' ', '')
    .replace(/^["']+|["']+$/g, '');
  try {
    return new RegExp(`^(?:${source})$`);
  } catch {
    throw new UserError(`${source} is an invalid regex.`);
  }
}

export function topicsMatching(cluster: KafkaCluster, text = '.*'): KafkaTopic[] {
  const pattern = topicPattern(text);
  return [...cluster.topics.values()]
    .filter(({ name }) => pattern.test(name))
    .sort((a, b) => compareText(a.name, b.name));
}
