// Runs the built engine as a script would, through the public commands.
import { runScript } from '../dist/node/index.js';
import { linesOf } from './inputs.mjs';
import { cpuSeconds } from './measure.mjs';

export const SYSTEMS = ['kafka', 'fluvio'];
export const SERVER = '--bootstrap-server localhost:9092';

const topicCommand = (system, name, partitions, replicas) =>
  system === 'fluvio'
    ? `fluvio topic create ${name} -p ${partitions} -r ${replicas}`
    : `kafka-topics ${SERVER} --create --topic ${name} --partitions ${partitions} --replication-factor ${replicas}`;

/** Fluvio starts with one SPU, and Kafka with three brokers. */
const withBrokers = (system, count) => (system === 'fluvio' ? `lab cluster fluvio --brokers ${count}\n` : '');

export const createTopic = (system, partitions = 12, replicas = 1) =>
  withBrokers(system, replicas) + topicCommand(system, 't', partitions, replicas);

/** Makes topics of three partitions and three replicas, and sends ten records to each. */
export const manyTopics = (system, count) =>
  `${withBrokers(system, 3)}for i in $(seq ${count}); do ${topicCommand(system, 't$i', 3, 3)}; seq 10 | lab produce ${system} t$i; done`;

export const produce = (system, flags = '') => `lab produce ${system} t --key-separator : -f input ${flags}`;

export const codecFlag = (system, codec) =>
  system === 'fluvio' ? `--compression ${codec}` : `-X compression.type=${codec}`;

/** Runs a script that must succeed. The result's `seconds` is the CPU time of `timed` alone. */
export async function run(setUp, timed, input, files = {}) {
  let startedAt;
  let startedAtMicroseconds;
  const read = async (path) => {
    if (path === 'start') [startedAt, startedAtMicroseconds] = [cpuSeconds(), Number(process.hrtime.bigint() / 1000n)];
    return { start: new Uint8Array(), input: input?.bytes, ...files }[path];
  };
  const result = await runScript(`set -e -o pipefail\n${setUp}\ncat start\n${timed}`, {
    host: { read, list: async () => [] },
  });
  if (result.status !== 0) throw new Error(`${timed}\n${result.stderr.slice(0, 2000)}`);
  return Object.assign(result, { seconds: cpuSeconds() - startedAt, startedAtMicroseconds });
}

export const entriesOf = ({ machine }, system) =>
  machine.world.clusters
    .get(system)
    .topics.get('t')
    .partitions.flatMap(({ lastLeader }) => lastLeader.log.entries);

export const wireBytesIn = (system) => (result) => ({
  wireBytes: entriesOf(result, system).reduce((sum, { packed }) => sum + packed.sizeBytes, 0),
});

/** Times a whole send, from reading the file to the last acknowledgement. */
export async function send(system, input, { partitions, replicas, flags } = {}) {
  const result = await run(createTopic(system, partitions, replicas), produce(system, flags), input);
  const stored = entriesOf(result, system).reduce((sum, { packed, marker }) => sum + (marker ? 0 : packed.count), 0);
  if (stored !== input.count) throw new Error(`${system} stored ${stored} of ${input.count} records`);
  return result;
}

export const sending = (system, input, options) => () => send(system, input, options);

const CONSUMERS = {
  kafka: (count, flags) =>
    `kafka-console-consumer ${SERVER} --topic t --from-beginning --max-messages ${count} ${flags} | wc -c`,
  fluvio: () => 'fluvio consume t -B -d | wc -c',
};

/** Times the system's own consumer printing a topic into a pipe. The send before it does not count. */
export const consuming =
  (system, input, { flags, kafkaConsumerFlags = '' } = {}) =>
  () =>
    run(`${createTopic(system)}\n${produce(system, flags)}`, CONSUMERS[system](input.count, kafkaConsumerFlags), input);

export const VENICE_STORE = `lab cluster venice --regions 2
venice-admin --new-store --store s --key-schema-file sample-data/schema/keySchema.avsc --value-schema-file member.avsc
venice-admin --update-store --store s --partition-count 12 --hybrid-rewind-seconds 86400 --hybrid-offset-lag 1000
venice-admin --update-store --store s --write-computation-enabled true
venice-admin --update-store --store s --native-replication-enabled true --active-active-replication-enabled true
venice-admin --empty-push --store s --push-id first --store-size 1000`;

/** Makes Venice writes: a put for each key, and then updates. */
export const veniceWrites = (count, keys) =>
  linesOf(count, (index) =>
    JSON.stringify({
      key: `member-${index % keys}`,
      operation: index < keys ? 'put' : 'update',
      timestamp: index + 1,
      value: { company: 'Acme', number: index },
    }),
  );
