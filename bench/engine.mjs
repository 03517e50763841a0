import { keyedLines } from './inputs.mjs';
import { codecFlag, createTopic, entriesOf, produce, run, SERVER, send, sending } from './lab.mjs';
import { rate, report, retainedBy, sideBySide } from './measure.mjs';
import { kafkajsDecodes, kafkajsEncodes, platformaticDecodes, platformaticEncodes } from './peers.mjs';

const SYSTEMS = ['kafka', 'fluvio'];
export const SEND_TARGETS = { kafka: { platformatic: 4, kafkajs: 8 }, fluvio: { platformatic: 3.5, kafkajs: 7 } };

export async function sends() {
  const input = keyedLines();
  const best = await sideBySide({
    kafka: sending('kafka', input),
    fluvio: sending('fluvio', input),
    'kafka replicated': sending('kafka', input, { replicas: 3 }),
    'fluvio replicated': sending('fluvio', input, { replicas: 3 }),
    platformatic: () => platformaticEncodes(input),
    kafkajs: () => kafkajsEncodes(input),
  });
  for (const system of SYSTEMS) {
    for (const [peer, atLeast] of Object.entries(SEND_TARGETS[system])) {
      report(
        `${system} send / ${peer} encoder`,
        best[peer] / best[system],
        { atLeast },
        `${rate(input.count, best[system])} and ${rate(input.count, best[peer])}`,
      );
    }
    report(`${system} rate, three replicas / one`, best[system] / best[`${system} replicated`], { atLeast: 0.85 });
  }
}

const SHAPES = {
  '1,000 records': [{ count: 1000 }],
  '20-byte values': [{ count: 300_000, valueBytes: 20 }],
  '5,000-byte values': [{ count: 20_000, valueBytes: 5000 }],
  '3 keys': [{ count: 300_000, keys: 3 }],
  Unicode: [{ count: 300_000, words: 'unicode' }],
  '1 partition': [{ count: 300_000 }, { partitions: 1 }],
  '1,000 partitions': [{ count: 300_000 }, { partitions: 1000 }],
  'one record a batch': [{ count: 50_000 }, { batchBytes: 1 }],
};

export async function shapes() {
  for (const [name, [recipe, { partitions, batchBytes } = {}]] of Object.entries(SHAPES)) {
    const input = keyedLines(recipe);
    const best = await sideBySide({
      kafka: sending('kafka', input, { partitions, flags: batchBytes && `-X batch.size=${batchBytes}` }),
      fluvio: sending('fluvio', input, { partitions, flags: batchBytes && `--batch-size ${batchBytes}` }),
      peer: () => platformaticEncodes(input, partitions, batchBytes),
    });
    for (const system of SYSTEMS)
      report(
        `${system} send / platformatic encoder, ${name}`,
        best.peer / best[system],
        {},
        rate(input.count, best[system]),
      );
  }
}

export async function codecs() {
  const input = keyedLines({ count: 300_000 });
  for (const system of SYSTEMS) {
    for (const name of ['gzip', 'snappy', 'lz4', 'zstd']) {
      const flags = codecFlag(system, name);
      const entries = entriesOf(await send(system, input, { flags }), system);
      const plain = entries.map(({ packed }) => packed.records());
      const { codec } = entries[0].packed;
      const best = await sideBySide({
        whole: sending(system, input, { flags }),
        none: sending(system, input),
        alone: () => plain.map((records) => codec.compress(records)),
      });
      report(
        `${system} with ${name} / uncompressed send plus ${name} alone`,
        (best.none + best.alone) / best.whole,
        { atLeast: 0.8 },
        rate(input.count, best.whole),
      );
    }
  }
}

const CONSUMERS = {
  kafka: (count) => `kafka-console-consumer ${SERVER} --topic t --from-beginning --max-messages ${count} | wc -c`,
  fluvio: () => 'fluvio consume t -B -d | wc -c',
};

export async function consumes() {
  const input = keyedLines();
  const batches = platformaticEncodes(input);
  const consuming = (system) => () =>
    run(`${createTopic(system)}\n${produce(system)}`, CONSUMERS[system](input.count), input);
  const best = await sideBySide({
    kafka: consuming('kafka'),
    fluvio: consuming('fluvio'),
    platformatic: () => platformaticDecodes(batches),
    kafkajs: () => kafkajsDecodes(batches),
  });
  const peer = Math.min(best.platformatic, best.kafkajs);
  for (const system of SYSTEMS) {
    report(
      `${system} consume to a pipe / faster client's decoder`,
      peer / best[system],
      { atLeast: 2 },
      `${rate(input.count, best[system])} and ${rate(input.count, peer)}`,
    );
  }
}

export async function memory() {
  const input = keyedLines();
  async function retainedPerWireByte(system, replicas) {
    const { bytes, result } = await retainedBy(() => send(system, input, { replicas }));
    return bytes / entriesOf(result, system).reduce((sum, { packed }) => sum + packed.bytes.length, 0);
  }
  for (const system of SYSTEMS) {
    for (const replicas of [1, 3]) {
      report(
        `${system} memory retained / wire bytes, ${replicas === 1 ? 'one replica' : 'three replicas'}`,
        await retainedPerWireByte(system, replicas),
        { atMost: 1.25 },
      );
    }
  }
}
