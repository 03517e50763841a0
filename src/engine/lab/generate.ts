import { worldOf } from '../../cluster/world';
import { command } from '../../shell/command';
import { DECIMAL, oneOf, option, wholeNumber } from '../../shell/options';
import { emit } from '../../shell/streams';
import { LIMITS } from '../../sim/limits';
import { sleep } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { ByteWriter } from '../../wire/writer';
import { LineGenerator } from './generator';

const SLICE_BYTES = 2 ** 18;
const KEY_BYTES = 12;

export const generate = command({
  summary: 'Print seeded lines to use as records',
  options: {
    count: option('--count <N>', wholeNumber(0, LIMITS.generatedRecords), { help: 'How many lines', required: true }),
    keys: option('--keys <N>', wholeNumber(1, LIMITS.generatedRecords), {
      help: "Begin each with one of this many keys, as in 'key-7:'",
    }),
    skew: option('--skew <S>', DECIMAL, {
      help: 'The Zipf exponent of the keys: 0 is even, and 1 makes a few hot',
      default: '0',
    }),
    size: option('--size <BYTES>', wholeNumber(0, LIMITS.fileBytes / 8), {
      help: 'The size of each value',
      default: '100',
    }),
    format: option('--format <FORMAT>', oneOf(['text', 'json']), {
      help: 'What the values look like',
      default: 'text',
    }),
    rate: option('--rate <PER_SECOND>', DECIMAL, { help: 'Lines a virtual second. Without it, all come at once' }),
  },
  *run(call) {
    const { count, size, keys, rate = Infinity } = call.options;
    if (rate === 0) throw new UserError('--rate must be more than 0.', 2);
    if (!keys && call.options.skew > 0) throw new UserError('--skew needs --keys.', 2);
    if (count * (size + (keys ? KEY_BYTES : 0)) > LIMITS.generatedBytes) {
      throw new UserError(
        `That is more than the limit of ${LIMITS.generatedBytes / 2 ** 20} MiB of lines from one command.`,
        2,
      );
    }
    const generator = new LineGenerator(call.options, worldOf(call).newRandom('generate'));
    const { scheduler } = call.shell;
    const startedAt = scheduler.now;
    const lines = new ByteWriter();
    while (generator.made < count) {
      const dueAt = startedAt + Math.ceil((generator.made * 1000) / rate);
      if (dueAt > scheduler.now) yield* sleep(dueAt - scheduler.now, 'stream');
      const dueCount = rate === Infinity ? count : Math.floor(((scheduler.now - startedAt) * rate) / 1000) + 1;
      generator.write(lines, Math.min(count, Math.max(dueCount, generator.made + 1)), SLICE_BYTES);
      yield* emit(call.stdout, lines.take());
    }
  },
});
