import { describe, expect, test } from 'vitest';
import { audit } from '../../cluster/ledger';
import { createTopic, play, SERVER } from '../../testing/kafka-scripts';

const READ = `kafka-console-consumer ${SERVER} --topic t --from-beginning --formatter-property print.offset=true --formatter-property print.key=true`;
const EARLIEST = `kafka-get-offsets ${SERVER} --topic t --time earliest`;

describe('retention', () => {
  test('takes even the active segment, from every replica, at the first check after retention.ms', async () => {
    const { printed, topic } = await play([
      createTopic('--replication-factor 3 --config retention.ms=60000'),
      'seq 5 | lab produce kafka t',
      `sleep 290; ${EARLIEST}; sleep 20; ${EARLIEST}`,
      `echo new | lab produce kafka t; ${READ}`,
    ]);
    expect(printed).toEqual(['t:0:0', 't:0:5', 'Offset:5\tnull\tnew']);
    expect(topic.partitions[0].replicas.map(({ log }) => log.entries.length)).toEqual([1, 1, 1]);
    expect(audit(topic)).toMatchObject({ acked: 6, stored: 1, removed: 5, lost: 0 });
  });

  test('by size leaves at least retention.bytes, in whole segments', async () => {
    const { topic } = await play([
      createTopic('--config segment.bytes=1048576 --config retention.bytes=1500000'),
      'lab generate --count 9 --size 500000 | lab produce kafka t; sleep 301',
    ]);
    expect(topic.partitions[0].leader.log.segments.map(({ baseOffset }) => baseOffset)).toEqual([6, 8]);
  });

  test('makes a follower that was away begin where the leader now begins', async () => {
    const { topic } = await play([
      createTopic('--replica-assignment 1:2 --config retention.ms=1000'),
      'lab stop kafka 2; seq 5 | lab produce kafka t; sleep 301; echo x | lab produce kafka t; lab start kafka 2; sleep 1',
    ]);
    expect(topic.partitions[0].inSync.map(({ log, hw }) => [log.startOffset, hw])).toEqual([
      [5, 6],
      [5, 6],
    ]);
  });
});

describe('compaction', () => {
  const compacted = (flags = '') =>
    createTopic(
      `--replication-factor 2 --config cleanup.policy=compact --config segment.ms=1000 --config min.cleanable.dirty.ratio=0 ${flags}`,
    );
  const send = (lines, flags = '') =>
    `printf '${lines}\\n' | kafka-console-producer ${SERVER} --topic t --reader-property parse.key=true --reader-property key.separator=: --reader-property null.marker=NIL ${flags}; sleep 20`;

  test.each(['none', 'gzip', 'snappy', 'lz4', 'zstd'])(
    'keeps a tombstone for delete.retention.ms, under %s',
    async (codec) => {
      const { printed, topic, stdout } = await play([
        compacted('--config delete.retention.ms=30000'),
        send('a:1\\nb:1\\na:NIL\\nc:', `--compression-codec ${codec}`),
        send('d:1'),
        READ,
        send('e:1'),
        send('f:1'),
        READ,
      ]);
      expect(
        printed.map((line) => line.slice('Offset:'.length).replaceAll('\t', ' ')),
        stdout,
      ).toEqual([...['1 b 1', '2 a null', '3 c ', '4 d 1'], ...['1 b 1', '3 c ', '4 d 1', '5 e 1', '6 f 1']]);
      expect(audit(topic)).toMatchObject({ acked: 7, stored: 5, removed: 2, lost: 0 });
      const [leader, follower] = topic.partitions[0].replicas;
      expect(follower.log.entries).toEqual(leader.log.entries);
    },
  );

  test('spares what is younger than min.compaction.lag.ms', async () => {
    const { printed } = await play([
      compacted('--config min.compaction.lag.ms=100000'),
      send('a:1\\na:2'),
      send('b:1'),
      READ,
      'sleep 80',
      READ,
    ]);
    expect(printed.map((line) => line.split('\t')[0].slice(-1)).join('')).toBe('01212');
  });

  test("keeps the empty shell of an idempotent producer's last batch, which a new follower copies", async () => {
    const { batches, topic } = await play([
      compacted(),
      send('a:1'),
      send('a:2', '--request-required-acks 1'),
      send('a:3'),
      send('b:1'),
      'for id in 1 2 3; do lab stop kafka $id --wipe; lab start kafka $id; sleep 1; done',
    ]);
    expect(batches).toEqual([[0, 1, 1]]);
    expect(topic.partitions[0].inSync.map(({ leo }) => leo)).toEqual([4, 4]);
  });
});
