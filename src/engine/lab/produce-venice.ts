// `lab produce venice`: the shared application, around a producer that reads its own JSON and sends from its own threads.
import { worldOf } from '../../cluster/world';
import { type Call, command } from '../../shell/command';
import { note } from '../../shell/process';
import type { Task } from '../../sim/task';
import { counted } from '../../sim/words';
import { planProducer } from '../../venice/producer/plan';
import type { OnlineProducer } from '../../venice/producer/producer';
import { THREADS } from '../../venice/producer/setting-names';
import { PRODUCER_OPTIONS } from '../../venice/producer/settings';
import { APPLICATION_OPTIONS } from './application-options';
import { runApplication } from './produce';
import { Receipts } from './receipts';

const OPTIONS = {
  ...APPLICATION_OPTIONS,
  json: {
    ...APPLICATION_OPTIONS.json,
    help: 'Each line is a JSON object with key, value, operation (put, update or delete) and timestamp',
  },
  ...PRODUCER_OPTIONS,
};

function printReceipts(producer: OnlineProducer, { stdout, options }: Call<typeof OPTIONS>): void {
  const receipts = new Receipts(producer, stdout, options.json);
  producer.onWrite = (time) => receipts.expect(time);
  producer.changed.listeners.add(() => receipts.printAnswered());
}

function remarkOn({ overtakenWrites, timedWrites, store }: OnlineProducer, call: Call<typeof OPTIONS>): void {
  if (overtakenWrites > 0)
    note(
      call,
      `threads swapped ${counted(overtakenWrites, 'pair')} of writes to one key. To keep the order, use --await-each or -X ${THREADS}=1`,
    );
  if (timedWrites > 0 && !store.current?.settings.isActiveActive)
    note(call, `${store.name} is not active-active, so timestamps have no effect: the last write to arrive wins`);
}

export const produceVenice = command({
  summary: 'Write to a store through the online producer, and close it at the end',
  operands: [{ name: 'STORE', help: 'Its name, or that of its real-time topic' }],
  options: OPTIONS,
  *run(call) {
    const plan = yield* planProducer(worldOf(call), call.operands[0]!, call.options);
    for (const { name, source, why } of plan.settings)
      if (source === 'unused') note(call, `${name} does nothing: ${why}`);
    let producer: OnlineProducer | undefined;
    function* open(): Task<OnlineProducer> {
      producer = yield* plan.open();
      if (call.options.verbose) printReceipts(producer, call);
      return producer;
    }
    // The producer parses JSON lines itself, and a write joins its batch only after `send` has returned.
    const options = { ...call.options, json: false, verbose: false };
    try {
      return yield* runApplication({ ...call, options }, { ...plan, open });
    } finally {
      if (producer) remarkOn(producer, call);
    }
  },
});
