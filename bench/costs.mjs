// Jobs that cost far more than a plain send for each record, because their batches are small.
import { execFileSync } from 'node:child_process';
import { linesOf } from './inputs.mjs';
import { createTopic, entriesOf, manyTopics, run, SYSTEMS, VENICE_STORE, wireBytesIn } from './lab.mjs';
import { inTurns, milliseconds, report, reportBytes, retainedBy, sideBySide } from './measure.mjs';

const withGroup = (partitions) =>
  `${createTopic('kafka', partitions, 3)}\nlab consume kafka t --group g -X auto.offset.reset=earliest > /dev/null &`;

const generated = (count, isKeyed, flags = '') =>
  isKeyed
    ? `lab generate --count ${count} --keys 1000 ${flags} | lab produce kafka t --key-separator :`
    : `lab generate --count ${count} ${flags} | lab produce kafka t`;

const awaited = (system, count) => `seq ${count} | lab produce ${system} t --await-each`;

/** Updates ten keys in turn. Each update adds an element to a list and removes the one before, out of `elements`. */
const listUpdates = (count, elements) =>
  linesOf(count, (index) => {
    const element = (turn) => `skill-${turn % elements}`;
    const turn = 1 + Math.floor(index / 10);
    const skills = { $addToList: [element(turn)], $removeFromList: [element(turn - 1)] };
    return JSON.stringify({
      key: `member-${index % 10}`,
      operation: 'update',
      timestamp: index + 1,
      value: { skills },
    });
  });

const WRITE_TO_VENICE = 'lab produce venice s --json -f input; sleep 1';

const STEADY_COUNT = 120_000;

export const streaming = (isKeyed) => () => run(withGroup(12), generated(STEADY_COUNT, isKeyed, '--rate 1000'));

export function updatingLists(count, elements) {
  const input = listUpdates(count, elements);
  return () => run(VENICE_STORE, WRITE_TO_VENICE, input);
}

async function steadyTraffic() {
  for (const isKeyed of [false, true]) {
    const batchCount = entriesOf(await streaming(isKeyed)(), 'kafka').length;
    const { steady, plain, batches } = await sideBySide({
      steady: streaming(isKeyed),
      plain: () => run(createTopic('kafka', 12, 3), generated(STEADY_COUNT, isKeyed)),
      batches: () => run(withGroup(12), `${generated(batchCount, isKeyed)} -X batch.size=1`),
    });
    const what = `steady traffic ${isKeyed ? 'with' : 'without'} keys / the same lines sent at once`;
    report(what, steady / plain, { atMost: 8 }, `${milliseconds(steady)} and ${milliseconds(plain)}`);
    const detail = `${batchCount.toLocaleString('en-US')} batches of one record, with no pacing`;
    report('  limit: that send plus as many batches as the traffic makes', (plain + batches) / plain, {}, detail);
  }
}

/** Drops what the producer knew of each batch, which only Details and the ledger need, and leaves the logs. */
function withoutHistories(result, system) {
  for (const { batches } of result.machine.world.clusters.get(system).partitions) batches.length = 0;
  for (const entry of entriesOf(result, system)) entry.origin = undefined;
  return result;
}

async function smallBatches() {
  const count = 50_000;
  for (const system of SYSTEMS) {
    const sending = () => run(createTopic(system, 1, 1), awaited(system, count));
    const { whole, logs } = await inTurns({
      whole: retainedBy(sending, wireBytesIn(system)),
      logs: retainedBy(async () => withoutHistories(await sending(), system), wireBytesIn(system)),
    });
    const each = ({ bytes, wireBytes }) => (bytes - wireBytes) / count;
    reportBytes(`${system} memory for each small batch, beyond its bytes`, each(whole), 250);
    reportBytes("  limit: its place in the log, without the producer's history", each(logs));
  }
}

async function pipedModule() {
  const piped = (flags) => () => run(createTopic('fluvio', 1), `seq 10000 | fluvio produce t ${flags}`);
  const { script, plain } = await sideBySide({ script: piped('--smartmodule-path mask_digits.js'), plain: piped('') });
  const detail = `${milliseconds(script)} and ${milliseconds(plain)}`;
  report('10,000 piped lines through a JavaScript SmartModule / without', script / plain, {}, detail);
}

export async function costs() {
  await steadyTraffic();
  await smallBatches();
  await pipedModule();
}

/** Makes a job that only compresses again what a run's Venice servers wrote, and copies it once, as their history does. */
function bytesWorkOf({ machine }) {
  const batches = machine.world.clusters
    .get('venice')
    .partitions.flatMap(({ lastLeader }) => lastLeader.log.entries.map(({ packed }) => packed))
    .filter(({ codec }) => codec.name === 'gzip');
  const plain = batches.map((packed) => packed.records());
  const size = plain.reduce((sum, { length }) => sum + length, 0);
  return () => {
    const history = new Uint8Array(size);
    let used = 0;
    for (const records of plain) {
      batches[0].codec.compress(records);
      history.set(records, used);
      used += records.length;
    }
  };
}

export async function collections() {
  const times = {};
  for (const [name, elements] of Object.entries({ '20 elements': 20, 'always new elements': Infinity })) {
    const [small, large] = [updatingLists(1000, elements), updatingLists(10_000, elements)];
    const [smallRun, largeRun] = [await small(), await large()];
    const bytesIn = ({ machine }) => machine.world.slabs.allocatedBytes;
    const taken = await sideBySide({ small, large, bytesWork: bytesWorkOf(largeRun) });
    const detail = `${milliseconds(taken.large)}, storing ${Math.round(bytesIn(largeRun) / bytesIn(smallRun))} times the bytes`;
    report(`time for ten times the list updates, ${name}`, taken.large / taken.small, { atMost: 12 }, detail);
    times[elements] = taken;
  }
  const [short, growing] = [times[20], times[Infinity]];
  const least = short.large - short.bytesWork + growing.bytesWork;
  report(
    '  limit: if only gzip and storing took longer for longer lists',
    least / growing.small,
    {},
    `${milliseconds(growing.bytesWork)} for those`,
  );
}

/** Runs a script in a process whose heap may not pass 1 GB, and prints what it cost and its last complaint. */
function withSmallHeap(what, script, input) {
  const program = `
    import { readFileSync } from 'node:fs';
    import { runScript } from '${new URL('../dist/node/index.js', import.meta.url)}';
    const host = { list: async () => [], read: async (path) => (path === 'input' ? readFileSync(0) : undefined) };
    const { stderr } = await runScript(process.argv[1], { host });
    console.log(JSON.stringify({ ...process.resourceUsage(), ending: stderr.trimEnd().split('\\n').at(-1) }));`;
  const args = ['--max-old-space-size=1024', '--input-type=module', '--eval', program, script];
  const usage = JSON.parse(execFileSync(process.execPath, args, { input: input?.bytes }));
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  console.log(
    `${what.padEnd(62)}${seconds.toFixed(1)} s, ${Math.round(usage.maxRSS / 1024)} MB at most. ${usage.ending}`,
  );
}

export function limits() {
  withSmallHeap('4,000 Kafka topics of 3 by 3', manyTopics('kafka', 4000));
  withSmallHeap('2,000,100 awaited records', `${createTopic('kafka', 1)}\n${awaited('kafka', 2_000_100)}`);
  withSmallHeap(
    'an hour at 1,000 a second, with a group',
    `${withGroup(12)}\n${generated(3_600_000, true, '--rate 1000')}`,
  );
  withSmallHeap(
    '25,000 list updates with new elements',
    `${VENICE_STORE}\n${WRITE_TO_VENICE}`,
    listUpdates(25_000, Infinity),
  );
}
