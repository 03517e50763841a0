import { command, type Group, loaded } from '../../shell/command';
import { formatDuration } from '../../shell/duration';
import { option, TEXT } from '../../shell/options';
import { printLine, printLines } from '../../shell/streams';
import { compareText } from '../../sim/words';
import { fluvioOf, type SavedOffset } from '../cluster';
import { UNSIGNED } from '../settings';
import { LIST_OPTIONS, printListing, requireTable } from './table';

const inColumnOrder = (a: SavedOffset, b: SavedOffset): number =>
  compareText(a.consumer, b.consumer) ||
  compareText(a.partition.topic.name, b.partition.topic.name) ||
  a.partition.index - b.partition.index;

const list = command({
  summary: 'List the offsets that named consumers have saved',
  options: LIST_OPTIONS,
  run(call) {
    requireTable(call.options.output);
    const seconds = (time: number): number => Math.floor(time / 1000);
    const rows = fluvioOf(call)
      .savedOffsets.toSorted(inColumnOrder)
      .map(({ consumer, partition, offset, seenAt }) => {
        const age = formatDuration(1000 * (seconds(call.shell.scheduler.now) - seconds(seenAt)));
        return [consumer, partition.topic.name, partition.index, offset, age];
      });
    printListing(call.stdout, ['CONSUMER', 'TOPIC', 'PARTITION', 'OFFSET', 'LAST SEEN'], rows, 'No consumers found');
  },
});

const remove = command({
  summary: "Forget a consumer's saved offsets",
  operands: [{ name: 'CONSUMER', help: "The consumer's name" }],
  options: {
    topic: option('-t, --topic <TOPIC>', TEXT, { help: 'Only in this topic' }),
    partition: option('-p, --partition <PARTITION>', UNSIGNED, { help: 'Only in this partition' }),
  },
  run(call) {
    const cluster = fluvioOf(call);
    const { options } = call;
    const doomed = cluster.savedOffsets.filter(
      ({ consumer, partition: { topic, index } }) =>
        consumer === call.operands[0] &&
        (options.topic ?? topic.name) === topic.name &&
        (options.partition ?? index) === index,
    );
    cluster.savedOffsets = cluster.savedOffsets.filter((saved) => !doomed.includes(saved));
    if (doomed.length === 0) printLine(call.stdout, 'no consumers found');
    printLines(
      call.stdout,
      doomed
        .sort(inColumnOrder)
        .map(
          ({ consumer, partition }) =>
            `consumer "${consumer}" on topic "${partition.topic.name}" and partition "${partition.index}" deleted`,
        ),
    );
  },
});

export const consumer: Group = {
  summary: "List and delete named consumers' offsets",
  commands: { list: loaded(list), delete: loaded(remove) },
};
