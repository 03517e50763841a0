import type { Broker } from '../../cluster/broker';
import type { Cluster } from '../../cluster/cluster';
import type { Operand } from '../../shell/arguments';
import { type Call, type Command, command } from '../../shell/command';
import { parseDuration } from '../../shell/duration';
import { flag, type OptionTable, option, wholeNumber } from '../../shell/options';
import { UserError } from '../../sim/user-error';
import { counted } from '../../sim/words';
import { namedCluster, SYSTEM } from './operands';

const BROKER: Operand = { name: 'ID', help: 'A broker or SPU, or for Venice a region' };

function onBroker<Table extends OptionTable>(
  signature: Omit<Command<Table>, 'run'>,
  act: (cluster: Cluster, broker: Broker, call: Call<Table>) => void,
): Command {
  return command({
    ...signature,
    operands: [SYSTEM, BROKER, ...(signature.operands ?? [])],
    *run(call) {
      const cluster = yield* namedCluster(call);
      act(cluster, cluster.broker(call.operands[1]!), call);
    },
  });
}

export const stop = onBroker(
  {
    summary: 'Stop a broker',
    options: {
      crash: flag('--crash', { help: 'Without handing over first' }),
      wipe: flag('--wipe', { help: 'And lose its disk' }),
    },
  },
  (cluster, broker, { options }) => cluster.stop(broker, options),
);

export const start = onBroker({ summary: 'Start a stopped broker', options: {} }, (cluster, broker) =>
  cluster.start(broker),
);

export const cut = onBroker({ summary: "Cut a broker's links to its peers", options: {} }, (cluster, broker) =>
  cluster.setLinks(broker, { isCut: true }),
);

export const heal = onBroker(
  {
    summary: 'Undo cut and delay',
    options: { keepDelay: flag('--keep-delay', { help: 'Undo only the cut' }) },
  },
  (cluster, broker, { options }) =>
    cluster.setLinks(broker, { isCut: false, delayMs: options.keepDelay ? broker.delayMs : 0 }),
);

function delayOf(text: string): number {
  try {
    return parseDuration(text);
  } catch (error) {
    throw error instanceof UserError
      ? new UserError(`'${text}' is no duration, such as 200ms: ${error.message}`, 2)
      : error;
  }
}

export const delay = onBroker(
  {
    summary: "Slow a broker's links to its peers",
    options: {},
    operands: [{ name: 'DURATION', help: 'Added each way, such as 200ms' }],
  },
  (cluster, broker, { operands }) => cluster.setLinks(broker, { delayMs: delayOf(operands[2]!) }),
);

export const drop = command({
  summary: 'Lose the next produce requests, or their answers',
  operands: [SYSTEM],
  options: {
    requests: option('--requests <N>', wholeNumber(0), { help: 'How many requests never reach their broker' }),
    acks: option('--acks <N>', wholeNumber(0), { help: 'How many answers never reach their producer' }),
  },
  *run(call) {
    const { requests, acks } = call.options;
    if (requests === undefined && acks === undefined)
      throw new UserError('Say what to lose: --requests N or --acks N.', 2);
    const cluster = yield* namedCluster(call);
    for (const [kind, count] of [
      ['request', requests],
      ['answer', acks],
    ] as const) {
      if (count === undefined) continue;
      cluster.drops[kind] = count;
      cluster.logEvent(
        'fault',
        count === 0
          ? `No more ${kind}s will be lost.`
          : `The network will lose the next ${count === 1 ? kind : counted(count, kind)}.`,
      );
    }
  },
});
