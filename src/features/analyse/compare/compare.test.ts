import { expect, test } from 'vitest';
import { runScript } from '../../..';

const FREE = '--bandwidth 0 --request-ms 0 --codec-ns gzip=0';
const CREATE = {
  fluvio: 'fluvio topic create t -p 3 >/dev/null',
  kafka: 'kafka-topics --bootstrap-server localhost:9092 --create --topic t --partitions 3 >/dev/null',
};

async function linesOf(script) {
  const { stdout, stderr, status } = await runScript(script);
  expect(status, stderr).toBe(0);
  return stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const sent = (system, generate, flags) =>
  `${CREATE[system]}\nlab generate ${generate} | lab produce ${system} t ${flags}`;

const sizeOf = (partitions) => partitions.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0);

test.each([
  ['fluvio', '--keys 9', '--key-separator : --compression gzip', '--key-separator : --compression lz4', 'codec=lz4'],
  ['fluvio', '', '--batch-size 900 --compression zstd', '--batch-size 2000 --compression zstd', 'batch-size=2000'],
  [
    'kafka',
    '--keys 9',
    '--key-separator : -X batch.size=900',
    '--key-separator : -X batch.size=900 --client sarama',
    'client=sarama',
  ],
])('%s %s: a comparison stores what a run with %s, then %s, does', async (system, keys, before, after, change) => {
  const run = (flags) => `${sent(system, `--count 300 ${keys}`, flags)}\nlab partitions ${system} t --json`;
  const [actual, baseline, varied] = await linesOf(`${run(before)}\nlab compare ${system} t --vary ${change} --json`);
  const [changed] = await linesOf(run(after));
  expect([baseline.storedBytes, baseline.counts]).toEqual([sizeOf(actual), actual.map(({ leo }) => leo)]);
  expect([varied.storedBytes, varied.counts]).toEqual([sizeOf(changed), changed.map(({ leo }) => leo)]);
});

test('the input keeps its times: ten records a second fill a batch only if it lingers', async () => {
  const [, brief, long] = await linesOf(`${sent('fluvio', '--count 20 --rate 10', '--key k')}
    lab compare fluvio t --vary linger=0,950 --json ${FREE}`);
  // A request and its answer take 1 ms each.
  expect(brief).toMatchObject({ requests: 20, recordsPerBatch: 1, maxMs: 2 });
  expect(long).toMatchObject({ requests: 2, recordsPerBatch: 10, maxMs: 952, p50Ms: 452 });
});

test('another system gets the same batching', async () => {
  const [, other] = await linesOf(`${sent('fluvio', '--count 5', '--linger 30ms --compression gzip')}
    lab compare fluvio t --vary system=kafka --json`);
  expect(other.setup).toMatchObject({ system: 'kafka', linger: '30', codec: 'gzip', acks: '1', partitions: '3' });
});

test('the best run is the smallest of those within the limit', async () => {
  const results = await linesOf(`lab generate --count 400 --format json |
    lab compare kafka --rate 200 --vary codec=none,gzip --vary linger=0,100,1s --max-latency 200ms --json`);
  expect(results.filter(({ isBest }) => isBest).map(({ setup }) => [setup.codec, setup.linger])).toEqual([
    ['gzip', '100'],
  ]);
});

test('no run is best if none stores less than the present settings', async () => {
  const results = await linesOf('seq 50 | lab compare kafka --partitions 1 --vary acks=1,all --json');
  expect(results.map(({ isBest }) => isBest)).toEqual([false, false, false]);
});

test('each client of a fleet gets every setting that it has, and does without the others', async () => {
  const [baseline, varied] = await linesOf(`seq 9 | lab compare kafka --fleet java=1,sarama=1,librdkafka=1 --json \\
    -X partitioner=murmur2_random --vary linger=5`);
  expect([baseline.setup.linger, varied.setup.linger]).toEqual(['5/0', '5']);
});

test('a comparison leaves the scenario as it was', async () => {
  const look = 'lab now; lab audit kafka t --json';
  const lines = await linesOf(
    `${sent('kafka', '--count 9', '')}\nsleep 1\n${look}\nlab compare kafka t --vary acks >/dev/null\n${look}`,
  );
  expect(lines.slice(2)).toEqual(lines.slice(0, 2));
});

test('costs add the time of the bytes, the request and the codec', async () => {
  const timeOf = async (costs) =>
    (
      await linesOf(`${CREATE.fluvio}\n${costs}\nlab generate --count 1 --size 99930 | lab produce fluvio t\nlab now`)
    )[0];
  // The batch has 100,000 bytes and a few: 100 ms at 1 MB/s, and 20 ms at 200 ns a byte.
  expect((await timeOf('lab costs --bandwidth 1 --request-ms 7 --codec-ns none=200')) - (await timeOf(''))).toBe(127);
});

test.each([
  ['fluvio t --vary codec', 'Nothing has been sent to t'],
  ['fluvio t --vary colour', 'expected one of codec'],
  ['fluvio t --vary linger=-1', "'-1' is no value for linger"],
  ['fluvio t -f x --vary codec', 'not both'],
  ['fluvio --vary client', 'Only Kafka'],
])('lab compare %s is refused', async (words, message) => {
  expect((await runScript(`${CREATE.fluvio}\necho a | lab compare ${words}`)).stderr).toContain(message);
});

test('a run that would outlast the clock is refused', async () => {
  const { status, stderr } = await runScript('seq 3 | lab compare kafka --vary acks --rate 0.000000000000001');
  expect([status, stderr]).toEqual([2, expect.stringContaining('3,000 years')]);
});

// Java's default codec is none, so of the two values only gzip is a change.
test.each([
  ['', /^(none|gzip) /gm, 2],
  ['--csv', /^(none|gzip),/gm, 2],
  ['--markdown', /^\| (none|gzip) /gm, 2],
  ['--json', /"codec":"(none|gzip)"/g, 3],
])('with "%s", the present settings and one change make so many rows', async (format, row, count) => {
  const { stdout } = await runScript(`seq 9 | lab compare kafka --vary codec=none,gzip ${format}`);
  expect(stdout.match(row)).toHaveLength(count);
});
