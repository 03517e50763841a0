// Follows crates/fluvio-cli/src/client/produce/mod.rs, which waits for each line of standard input but not of a file.
import { feedLines } from '../../cluster/feed';
import { INPUT_OPTIONS, openInput, textLines } from '../../cluster/input-options';
import { KeyedLines } from '../../cluster/line-parser';
import { OutgoingRecord, type Producer } from '../../cluster/producer';
import { type Call, command } from '../../shell/command';
import type { LineReader } from '../../shell/line-reader';
import { flag } from '../../shell/options';
import { note } from '../../shell/process';
import { type Input, printLine, readAll } from '../../shell/streams';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { utf8 } from '../../wire/bytes';
import type { Span } from '../../wire/span';
import { fluvioOf } from '../cluster';
import { planProducer } from '../producer/plan';
import { PRODUCER_OPTIONS } from '../producer/settings';
import { asRustReports } from './missing-file';

const OPTIONS = {
  verbose: flag('-v, --verbose', { help: 'With --key-separator, print each record as [key] value' }),
  ...INPUT_OPTIONS,
  ...PRODUCER_OPTIONS,
};

function reportSkip(line: Span, lines: LineReader, call: Call<typeof OPTIONS>): void {
  const time = new Date(call.shell.scheduler.timestamp).toISOString().replace('Z', '000Z');
  const message = `Failed to find separator '${call.options.keySeparator}' in record, skipping: '${line.toText()}'`;
  printLine(call.stderr, `${time} ERROR fluvio_cli::client::produce::cmd: ${message}`);
  note(call, `line ${lines.lineNumber} was skipped`);
}

function* produceFrom(input: Input, producer: Producer, call: Call<typeof OPTIONS>): Task {
  const { options, stdout } = call;
  const awaitsAnswers = options.deliverySemantic === 'at-least-once';
  const isTyped = input.kind === 'terminal';
  let firstError: string | undefined;
  producer.onResult = (batch) => {
    firstError ??= batch.error;
  };
  producer.onRefusal = (error) => {
    throw new UserError(error);
  };
  function* awaitAnswers(): Task {
    if (awaitsAnswers) yield* producer.awaitAll();
    if (firstError) throw new UserError(firstError);
  }
  const sayOk = (): void => {
    if (isTyped) printLine(stdout, '\x1b[32mOk!\x1b[0m');
  };

  if (options.raw) {
    const record = new OutgoingRecord();
    record.key.cover(options.key === undefined ? null : utf8(options.key));
    record.value.cover(yield* readAll(input));
    yield* producer.send(record) ?? [];
  } else {
    const lines = textLines(input, options.file);
    const isEchoed = options.verbose && options.keySeparator !== undefined;
    input.prompt = '> ';
    yield* feedLines(lines, new KeyedLines(options, (line) => reportSkip(line, lines, call)), producer, {
      afterSend: isEchoed ? ({ key, value }) => printLine(stdout, `[${key.toText()}] ${value.toText()}`) : undefined,
      afterLine:
        options.file === undefined && (awaitsAnswers || isTyped)
          ? function* () {
              yield* awaitAnswers();
              sayOk();
            }
          : undefined,
    });
  }
  yield* awaitAnswers();
  yield* producer.flush();
  sayOk();
}

export const produce = command({
  summary: 'Write messages to a topic/partition',
  operands: [{ name: 'topic', help: 'The topic to write to' }],
  options: OPTIONS,
  *run(call) {
    const plan = yield* asRustReports(planProducer(fluvioOf(call), call.operands[0]!, call.options), call);
    const input = yield* asRustReports(openInput(call.options.file, call), call);
    const producer = yield* plan.open();
    try {
      yield* produceFrom(input, producer, call);
    } finally {
      const unsent = producer.close();
      if (unsent > 0) note(call, `the command ended with ${unsent} of its records unanswered, as the real one would`);
    }
  },
});
