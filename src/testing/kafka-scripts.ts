// Shorthand for tests that drive Kafka through its commands.
import { type RunOptions, runScript } from '../engine/run-script';

export const SERVER = '--bootstrap-server localhost:9092';

export const createTopic = (flags = ''): string => `kafka-topics ${SERVER} --create --topic t ${flags} > /dev/null`;

const linesOf = (text: string): string[] => text.split('\n').slice(0, -1);

/** Runs the lines as one script, and gives what became of topic `t`. */
export async function play(lines: readonly string[], options?: RunOptions) {
  const { stdout, stderr, status, machine } = await runScript(lines.join('\n'), options);
  const cluster = machine.world.clusters.get('kafka')!;
  const topic = cluster.topics.get('t')!;
  const partitions = topic?.partitions ?? [];
  return {
    stdout,
    stderr,
    status,
    machine,
    topic,
    printed: linesOf(stdout),
    counts: partitions.map(({ lastLeader }) => lastLeader.leo),
    /** For each partition, the records in each stored batch. */
    batches: partitions.map(({ lastLeader }) => lastLeader.log.entries.map(({ packed }) => packed.count)),
    story: machine.world.journal.latest.map(({ time, sentence }) => `${time} ${sentence()}`),
  };
}
