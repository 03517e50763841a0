import { distinctHashers, divider } from '../../cluster/extensions/key-hashers';
import { textLines } from '../../cluster/input-options';
import { command } from '../../shell/command';
import { emitWritten } from '../../shell/emit-written';
import { flag, option, wholeNumber } from '../../shell/options';
import { printLine } from '../../shell/streams';
import { fromHost, type Task } from '../../sim/task';
import { utf8 } from '../../wire/bytes';
import { Span } from '../../wire/span';
import { ByteWriter } from '../../wire/writer';
import { loadKeyHashers } from '../key-hashers';

const SLICE_BYTES = 2 ** 17;

/** Makes the columns of the table: one for each different hash, named after the first client that uses it. */
function* columnsFor(partitions: number): Task<[client: string, partitionOf: (key: Span) => number | null][]> {
  return distinctHashers(yield* fromHost(loadKeyHashers())).map(({ hasher: { words, write }, clients }) => {
    const hash = new Uint32Array(words);
    const remainderAt = divider(hash, words, partitions);
    return [clients[0]!, (key) => (write(key, hash, 0) ? remainderAt(0) : null)];
  });
}

export const which = command({
  summary: 'Show the partition that each client gives a key',
  operands: [{ name: 'KEY', help: 'Without it, each line of standard input is a key', optional: true }],
  options: {
    partitions: option('--partitions <N>', wholeNumber(1, 2 ** 20), {
      help: 'How many partitions the topic has',
      required: true,
    }),
    json: flag('--json', { help: 'Print a line of JSON for each key' }),
  },
  *run({ options: { partitions, json }, operands: [given], stdin, stdout }) {
    const columns = yield* columnsFor(partitions);
    function lineFor(key: Span): string {
      const text = JSON.stringify(key.toText());
      if (json) return `{"key":${text},${columns.map(([name, partitionOf]) => `"${name}":${partitionOf(key)}`)}}`;
      return [
        ...columns.map(([name, partitionOf]) => String(partitionOf(key) ?? 'random').padEnd(name.length)),
        text,
      ].join('  ');
    }
    if (!json) printLine(stdout, [...columns.map(([name]) => name.toUpperCase()), 'KEY'].join('  '));
    if (given !== undefined) return printLine(stdout, lineFor(Span.of(utf8(given))));
    const lines = textLines(stdin, undefined);
    const text = new ByteWriter();
    while (yield* lines.fill()) {
      while (lines.next()) {
        text.writeText(`${lineFor(lines.line)}\n`);
        if (text.length > SLICE_BYTES) yield* emitWritten(stdout, text);
      }
      yield* emitWritten(stdout, text);
    }
  },
});
