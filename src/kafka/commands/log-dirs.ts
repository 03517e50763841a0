// Follows LogDirsCommand.
import { command } from '../../shell/command';
import { flag, option, TEXT } from '../../shell/options';
import { printLines } from '../../shell/streams';
import { UserError } from '../../sim/user-error';
import { logFolder } from '../server/segment-files';
import { ADMIN_OPTIONS, kafkaTool, reach } from './tool';

const itemsOf = (list = ''): string[] => list.split(',').filter((item) => item !== '');

export const TOOL = kafkaTool(
  command({
    summary: 'This tool helps to query log directory usage on the specified brokers.',
    options: {
      ...ADMIN_OPTIONS,
      describe: flag('--describe', { help: "Show each replica's size", required: true }),
      topics: option('--topic-list <String: Topic list>', TEXT, { help: 'Only these topics, such as a,b' }),
      brokers: option('--broker-list <String: Broker list>', TEXT, { help: 'Only these brokers, such as 1,2' }),
    },
    *run(call) {
      const cluster = yield* reach(call, 'listNodes');
      const [topics, ids] = [itemsOf(call.options.topics), itemsOf(call.options.brokers)];
      const running = cluster.brokers.filter(({ isUp }) => isUp);
      const absent = ids.filter((wanted) => !running.some(({ id }) => String(id) === wanted));
      if (absent.length > 0)
        throw new UserError(
          `ERROR: The given brokers do not exist from --broker-list: ${absent}. Current existent brokers: ${running.map(({ id }) => id)}`,
        );
      const chosen = cluster.partitions.filter(({ topic }) => topics.length === 0 || topics.includes(topic.name));
      const brokers = running
        .filter(({ id }) => ids.length === 0 || ids.includes(String(id)))
        .map((broker) => {
          const partitions = chosen.flatMap((partition) => {
            const replica = partition.replicaOn(broker);
            if (!replica) return [];
            return { partition: partition.name, size: replica.log.sizeBytes, offsetLag: 0, isFuture: false };
          });
          return { broker: broker.id, logDirs: [{ partitions, error: null, logDir: logFolder(cluster, broker) }] };
        });
      printLines(call.stdout, [
        'Querying brokers for log directories information',
        `Received log directory information from brokers ${brokers.map(({ broker }) => broker)}`,
        JSON.stringify({ brokers, version: 1 }),
      ]);
    },
  }),
);
