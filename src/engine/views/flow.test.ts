import { expect, test } from 'vitest';
import { Palette } from '../../cluster/palette';
import { flowAfter } from '../../testing/flow-after';
import { utf8 } from '../../wire/bytes';
import { Span } from '../../wire/span';

const TOPICS = 'kafka-topics --bootstrap-server localhost:9092 --topic t';
const send = (system, lines, more = '') => `printf '${lines}' | lab produce ${system} t --key-separator : ${more}`;
const sentenceOf = ({ story }) => (story.subject ?? '') + story.text;
const cellsOf = (lane, replica = lane.replicas[0]) => replica.batches.flatMap(({ cells }) => cells);

// Fluvio's own documentation puts rafael in partition 3 of 5.
test('the sentence and the partitioner show the hash that placed the last record', async () => {
  const flow = await flowAfter('fluvio', `fluvio topic create t -p 5\n${send('fluvio', 'samuel:1\\nrafael:2\\n')}`);
  expect(sentenceOf(flow)).toBe('rafael always hashes to partition 3, so its records stay together, in order.');
  expect(flow.producers[0].choice).toMatchObject({ by: 'hash', partition: 3, partitionCount: 5 });
});

test('a named partition is not called a hash, even where the key would have gone there', async () => {
  const flow = await flowAfter(
    'fluvio',
    'fluvio topic create t -p 5\necho rafael:1 | fluvio produce t -p 3 --key-separator :',
  );
  expect(flow.producers[0].choice.by).toBe('name');
  expect(sentenceOf(flow)).toContain('named partition 3');
});

test.each([
  ['seq 50 | lab produce kafka t -X compression.type=gzip', /^With gzip, the last batch of 50 records is \d+% of/],
  ['lab generate --count 40 --rate 100 | lab produce kafka t -X linger.ms=35', /linger runs out, with about 4 records/],
  ['seq 50 | lab produce kafka t', /^With one partition/],
])('with one partition, after %s, the sentence matches %s', async (line, sentence) => {
  expect(sentenceOf(await flowAfter('kafka', `${TOPICS} --create\n${line}`))).toMatch(sentence);
});

test('a key that two clients place differently is not said to have moved', async () => {
  const sending = 'for client in java librdkafka; do echo 1 | lab produce kafka t --key alice --client $client; done';
  const flow = await flowAfter('kafka', `${TOPICS} --create --partitions 6\n${sending}`);
  expect(sentenceOf(flow)).toMatch(/^alice is in partitions \d and \d, because different rules placed its records/);
});

test.each([
  ['fluvio', 'echo a | lab produce fluvio t --no-flush', 'The program ended without waiting for its last batch.'],
  ['fluvio', 'for n in 1 2; do echo $n | fluvio produce t; done', 'each new producer starts its turns at P0.'],
  [
    'kafka',
    '{ seq 7; sleep 1; } | lab produce kafka t --no-flush -X linger.ms=5000 -X partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner',
    '7 records are abandoned',
  ],
  ['fluvio', 'seq 2 | fluvio produce t', 'the partitions take turns.'],
  ['kafka', 'for n in 1 2; do echo $n | lab produce kafka t; done', 'picks its first partition at random.'],
  [
    'kafka',
    'for n in 1 200; do lab generate --count 1 --size $n; done | lab produce kafka t -X max.request.size=200',
    'A record is refused: RecordTooLargeException',
  ],
])('in %s, after %s, the sentence has "%s"', async (system, line, sentence) => {
  const create = system === 'kafka' ? `${TOPICS} --create --partitions 5` : 'fluvio topic create t -p 5';
  expect(sentenceOf(await flowAfter(system, `${create}\n${line}`))).toContain(sentence);
});

test('a key keeps clear of the colour of one that an earlier cluster had, and that has yet to come', () => {
  const key = (text) => Span.of(utf8(text));
  const earlier = new Palette();
  earlier.tag(key('ann'));
  const later = new Palette(earlier.colours);
  expect(later.tag(key('wen')).colour).not.toBe(later.tag(key('ann')).colour);
});

test('a producer that ignores keys says so', async () => {
  const ignoring = send('kafka', 'a:1\\n', '-X partitioner.ignore.keys=true');
  expect(sentenceOf(await flowAfter('kafka', `${TOPICS} --create --partitions 5\n${ignoring}`))).toContain(
    'ignores keys',
  );
});

test('a Kafka producer that has not heard of a new partition says so, until it is refreshed', async () => {
  const steps = [
    { kind: 'run', job: 'p', argv: ['lab', 'produce', 'kafka', 't', '--key-separator', ':'] },
    { kind: 'input', job: 'p', text: 'rafael:1' },
    { kind: 'script', text: `${TOPICS} --alter --partitions 6` },
    { kind: 'input', job: 'p', text: 'rafael:2' },
  ];
  const stale = await flowAfter('kafka', `${TOPICS} --create --partitions 5`, steps);
  expect(sentenceOf(stale)).toContain('still knows only 5 partitions');
  expect(stale.producers[0].choice.partitionCount).toBe(5);

  const refreshed = await flowAfter('kafka', `${TOPICS} --create --partitions 5`, [
    ...steps,
    stale.story.offer.action,
    { kind: 'script', text: send('kafka', 'rafael:3\\n') },
  ]);
  const [before, after] = [stale, refreshed].map(({ producers }) => producers[0].choice.partition);
  expect(sentenceOf(refreshed)).toContain(
    `hashes to partition ${after} now, but also has records in partition ${before}`,
  );
  const marks = cellsOf(refreshed.lanes.find(({ partition }) => partition === before)).map(({ movedTo }) => movedTo);
  expect(marks).toEqual([after, after]);
});

test('a loss is pointed at, on the leader and on the replica that still holds it', async () => {
  const flow = await flowAfter(
    'kafka',
    `${TOPICS} --create --replica-assignment 1:2:3\nlab delay kafka 1 20s\n${send('kafka', 'ana:1\\n', '-X acks=1')}\nlab stop kafka 1 --crash`,
  );
  expect(sentenceOf(flow)).toBe('1 record is lost from P0, though acknowledged.');
  expect(flow.lanes[0].lost).toMatchObject({ count: 1, keys: [{ text: 'ana' }] });
  expect(flow.lanes[0].replicas.map(({ batches }) => batches.map(({ fate }) => fate))).toEqual([['lost'], [], []]);
});

test.each([
  ['false', [undefined, 'duplicate'], 'stored twice'],
  ['true', [undefined], 'stored once'],
])('after a lost answer, with idempotence %s', async (isIdempotent, fates, words) => {
  const retried = send('kafka', 'a:1\\n', `-X enable.idempotence=${isIdempotent}`);
  const flow = await flowAfter('kafka', `${TOPICS} --create\nlab drop kafka --acks 1\n${retried}`);
  expect(flow.lanes[0].replicas[0].batches.map(({ fate }) => fate)).toEqual(fates);
  expect(sentenceOf(flow)).toContain(words);
});

test('a change of leader is news until more is sent', async () => {
  const script = `${TOPICS} --create --replica-assignment 1:2,2:3\n${send('kafka', 'a:1\\n')}\nlab stop kafka 1`;
  expect(sentenceOf(await flowAfter('kafka', script))).toBe('Broker 1 is down, so broker 2 now leads P0.');
  expect(sentenceOf(await flowAfter('kafka', `${script}\n${send('kafka', 'a:2\\n')}`))).toContain('always hashes');
});

test('a wait for an unclean election is explained, and the offer ends it', async () => {
  const script = [
    `${TOPICS} --create --replica-assignment 1:2\nlab stop kafka 2\n${send('kafka', 'a:1\\n')}\nlab stop kafka 1\nlab start kafka 2`,
    'kafka-configs --bootstrap-server localhost:9092 --alter --topic t --add-config unclean.leader.election.enable=true',
  ].join('\n');
  const waiting = await flowAfter('kafka', script);
  expect(sentenceOf(waiting)).toContain('unclean election');
  const elected = await flowAfter('kafka', script, [waiting.story.offer.action]);
  expect(elected.lanes[0].replicas.map(({ isLeader }) => isLeader)).toEqual([false, true]);
});

test('compaction says what it waits for', async () => {
  const first = `${TOPICS} --create --config cleanup.policy=compact --config segment.ms=1000\n${send('kafka', 'a:1\\na:2\\n')}`;
  expect(sentenceOf(await flowAfter('kafka', first))).toContain('waiting for a closed segment');
  const rolled = `${first}\nsleep 2\n${send('kafka', 'a:3\\n')}`;
  const { story } = await flowAfter('kafka', rolled);
  const compacted = await flowAfter('kafka', rolled, [story.offer.action]);
  expect(sentenceOf(compacted)).toContain('removes 1 record');
  expect(cellsOf(compacted.lanes[0]).map(({ offset }) => offset)).toEqual([1, 2]);
});

test('a cut is undone without undoing a delay', async () => {
  const script = `${TOPICS} --create\nlab cut kafka 1\nlab delay kafka 1 2s\nlab heal kafka 1 --keep-delay`;
  expect((await flowAfter('kafka', script)).brokers[0]).toMatchObject({ isCut: false, delayMs: 2000 });
});

test('keys that begin or end alike have different labels', async () => {
  const keys = ['alice', 'albert', 'alex', 'alicia', 'al', 'user-7', 'order-7', 'rafael'];
  const flow = await flowAfter(
    'kafka',
    `${TOPICS} --create\n${send('kafka', keys.map((key) => `${key}:1\\n`).join(''))}`,
  );
  expect(cellsOf(flow.lanes[0]).map(({ key }) => key.label)).toEqual([
    'ali',
    'alb',
    'ale',
    'alc',
    'al',
    'u7',
    'o7',
    'ra',
  ]);
});

// Kafka documents, under max.in.flight.requests.per.connection, that a retry reorders only without idempotence.
test.each([
  ['false', '1 record is out of order in P0'],
  ['true', 'P0 kept its order'],
])(
  'after a lost request and a later batch, with idempotence %s, the sentence is of their order',
  async (isOn, words) => {
    const flow = await flowAfter(
      'kafka',
      `${TOPICS} --create
    { sleep 0.5; lab drop kafka --requests 1; } &
    for value in A B C; do echo $value; sleep 1; done | lab produce kafka t -X enable.idempotence=${isOn}`,
    );
    expect(sentenceOf(flow)).toContain(words);
  },
);

test("after a producer's SmartModule, the sentence says what is stored", async () => {
  const flow = await flowAfter(
    'fluvio',
    'fluvio topic create t\necho a | fluvio produce t --smartmodule-path fluvio_smartmodule_map.wasm',
  );
  expect(sentenceOf(flow)).toContain('only its output is stored');
});
