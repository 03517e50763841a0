import { expect, test } from 'vitest';
import { runScript } from '../..';
import { Palette } from '../../cluster/palette';
import { storedBytes } from '../../cluster/stored-bytes';
import { total } from '../../sim/total';
import { hexOf } from '../../wire/bytes';
import batchBytes from './queries/batch-bytes';
import rates from './queries/rates';
import record from './queries/record';

const SERVER = '--bootstrap-server localhost:9092';
const CREATE = {
  fluvio: 'fluvio topic create t -p 5',
  kafka: `kafka-topics ${SERVER} --create --topic t --partitions 5`,
};

async function after(system, script) {
  const { machine } = await runScript(`${CREATE[system]}\n${script}`);
  const context = { simulation: { machine }, palette: new Palette() };
  const { partitions } = machine.world.clusters.get(system).topic('t');
  const places = partitions.flatMap(({ index, lastLeader }) =>
    Array.from({ length: lastLeader.leo }, (_, offset) => ({ system, topic: 't', partition: index, offset })),
  );
  const details = await Promise.all(places.map(async (place) => ({ ...place, ...(await record(context, place)) })));
  return { context, partitions, details };
}

test("a Fluvio key shows the real client's hash, and its look-alikes", async () => {
  const { details } = await after(
    'fluvio',
    `printf 'rafael:a\\nRafael :b\\nwen:c\\n' | lab produce fluvio t --key-separator :`,
  );
  const { placement, lookAlikes } = details.find(({ value }) => value === 'a');
  expect(placement.steps).toEqual([
    ['SipHash-2-4', String(0xd71649290711ca56n)],
    ['mod 5', '3'],
  ]);
  expect(lookAlikes).toMatchObject([
    { key: 'Rafael ', differences: ['spaces or invisible characters', 'letter case'] },
  ]);
});

test('a key is explained by the client and the partition count that placed it', async () => {
  const { details } = await after(
    'kafka',
    `echo 1 | lab produce kafka t --key a --client librdkafka\nkafka-topics ${SERVER} --alter --topic t --partitions 12`,
  );
  expect(details[0].placement.steps).toEqual([
    ['CRC-32', '3904355907'],
    ['mod 5', '2'],
  ]);
  expect(details[0].placement.remark).toContain("today's 12, this key goes to 3");
  expect(details[0].elsewhere.find(({ clients }) => clients.includes('java')).partition).toBe(4);
});

test.each([
  ['fluvio', '--batch-size 100'],
  ['kafka', '-X batch.size=100 -X partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner'],
])("%s's round-robin counter is each record's number", async (system, flags) => {
  const { details } = await after(system, `seq 0 59 | lab produce ${system} t ${flags}`);
  expect(details).toHaveLength(60);
  for (const { value, placement, partition } of details)
    expect([placement.steps[0][1], placement.steps.at(-1)[1]]).toEqual([value, String(partition)]);
});

test('a partition that the application named is not put down to a hash', async () => {
  const { details } = await after('kafka', `echo '{"key":"a","partition":0}' | lab produce kafka t --json`);
  expect(details[0].placement).toEqual({ steps: [], remark: 'The application named this partition itself.' });
});

test.each(['fluvio', 'kafka'])(
  'the fields of a %s batch are its bytes, and its parts add up to its size',
  async (system) => {
    const { context, details, partitions } = await after(
      system,
      `printf 'one\\nthree\\n' | lab produce ${system} t --key ab`,
    );
    const [first, second] = details.map((place) => batchBytes(context, place));
    const [entry] = partitions[details[0].partition].lastLeader.log.entries;
    expect([...first.batch, ...first.record, ...second.record].map(({ hex }) => hex).join(' ')).toBe(
      hexOf(storedBytes(entry), ' '),
    );
    const { plain } = details[0].sizes;
    expect(plain).toMatchObject({ header: 61, keys: 4, values: 8 });
    expect(total(Object.values(plain), (bytes) => bytes)).toBe(storedBytes(entry).length);
  },
);

test('a journey has the wait in the batch, the retry and the read', async () => {
  const { details } = await after(
    'fluvio',
    `lab drop fluvio --requests 1
    lab generate --count 4 --rate 20 | lab produce fluvio t --key k --linger 70ms
    sleep 1
    fluvio consume t -A -B -d`,
  );
  const legs = Object.fromEntries(
    details[1].journey.map(({ what, time }) => [what, time - details[0].journey[0].time]),
  );
  // Fluvio waits 60 s for an answer, and 20 ms more before it tries again.
  expect(legs).toMatchObject({
    queued: 50,
    'batch closed: linger ran out': 70,
    sent: 70,
    'retried 1 time': 60_090,
    appended: 60_091,
  });
  expect(legs['first read']).toBeGreaterThan(61_000);
});

test('the charts count every record once, and lag ends when a group commits', async () => {
  const { context } = await after(
    'kafka',
    `lab generate --count 300 --rate 100 | lab produce kafka t
    lab consume kafka t --group g --rate 50 --commit after -X max.poll.records=100 -X auto.offset.reset=earliest & sleep 15`,
  );
  const { recordsPerSecond, stepMs, lag } = rates(context, { system: 'kafka', topic: 't' });
  expect(total(recordsPerSecond, (rate) => (rate * stepMs) / 1000)).toBe(300);
  // Lag is unknown until the first commit, and falls by one poll at each.
  expect([...new Set(lag)]).toEqual([null, 200, 100, 0]);
});
