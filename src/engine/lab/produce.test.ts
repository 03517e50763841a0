import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../sim/limits';
import { createTopic, SERVER } from '../../testing/kafka-scripts';
import { runScript } from '../run-script';

const FLUVIO = 'fluvio topic create t > /dev/null\n';

describe('lab produce --json', () => {
  test('sends each field, keeps every digit of a value, and goes on after a bad line', async () => {
    const { stdout, stderr } = await runScript(`${createTopic()}
lab produce kafka t --json <<'END'; echo $?
{"keyHex":"6869","value":{"n": 9007199254740993},"headers":[["h","v"]],"timestamp":5}

{"valueHex":"6"}
{"key":"gone","timestamp":6}
END
P=--formatter-property
kafka-console-consumer ${SERVER} --topic t --partition 0 --offset 0 $P print.key=true $P print.headers=true $P print.timestamp=true`);
    expect(stdout).toContain(
      '1\nCreateTime:5\th:v\thi\t{"n":9007199254740993}\nCreateTime:6\tNO_HEADERS\tgone\tnull\n',
    );
    expect(stderr).toContain('line 3 was not sent: valueHex must be pairs of hexadecimal digits');
  });

  test.each([
    ['"headers":[["h","v"]]', 'has no headers'],
    ['"timestamp":5', 'takes no timestamp'],
  ])('refuses %s for Fluvio, which would lose it', async (field, reason) => {
    const result = await runScript(`${FLUVIO}echo '{"value":"a",${field}}' | lab produce fluvio t --json -v`);
    expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });
  });
});

describe('lab generate', () => {
  const generate = async (flags, seed) => (await runScript(`lab generate ${flags}`, { seed })).stdout;

  test('gives lines of the size asked for, which depend only on the seed', async () => {
    const flags = '--count 50 --size 40 --format json';
    const lines = (await generate(flags, 7)).trimEnd().split('\n');
    expect(lines.map((line) => [line.length, JSON.parse(line).id])).toEqual(lines.map((_, at) => [40, at + 1]));
    expect(lines).toHaveLength(50);
    expect(await generate(flags, 7)).toBe(`${lines.join('\n')}\n`);
    expect(await generate(flags, 8)).not.toBe(await generate(flags, 7));
  });

  test("follows Zipf's law: of three keys at skew 1, the first has 6 in 11", async () => {
    const lines = await generate('--count 11000 --keys 3 --skew 1 --size 1');
    expect(lines.match(/^key-0:/gm).length / 11000).toBeCloseTo(6 / 11, 1);
  });

  test('refuses a skew that would have no effect', async () => {
    expect(await runScript('lab generate --count 1 --skew 1')).toMatchObject({ status: 2, stdout: '' });
  });

  test('keeps its rate', async () => {
    expect(await generate('--count 11 --rate 4 > /dev/null; lab now')).toBe('2500\n');
  });
});

test.each([
  'sleep 9999999999d',
  'lab generate --count 2 --rate 0.00000000000000000001',
  `seq 1 | lab produce kafka t; kafka-console-consumer ${SERVER} --topic t --timeout-ms 9223372036854775807`,
])('a wait that would pass every date is interrupted: %s', async (line) => {
  const { stdout } = await runScript(
    `${line} > /dev/null\n${FLUVIO}echo a | fluvio produce t\nfluvio consume t -Bd --format '{{time}}'`,
  );
  expect(stdout).toMatch(/^2026-01-01T/);
});

test('a producer stops at the limit on batches, and what it sent is kept', async () => {
  let isNearLimit = false;
  function afterEvent({ world }) {
    while (!isNearLimit) isNearLimit = world.nextNumber('batch') === LIMITS.batches - 3;
  }
  const script = `${FLUVIO}seq 9 | fluvio produce t; echo $?; fluvio consume t -Bd`;
  const { stdout, stderr } = await runScript(script, { afterEvent });
  expect(stdout).toBe('1\n1\n2\n3\n');
  expect(stderr).toContain('Stopped after line 3');
});

test.each(['fluvio', 'kafka'])('%s refuses a producer past the limit', async (system) => {
  let isNearLimit = false;
  function afterEvent({ world }) {
    while (!isNearLimit) isNearLimit = world.nextNumber('producer') === LIMITS.producers - 2;
  }
  const script = `${FLUVIO}for line in a b; do echo $line | lab produce ${system} t; echo $?; done`;
  const { stdout, stderr } = await runScript(script, { afterEvent });
  expect(stdout).toBe('0\n1\n');
  expect(stderr).toContain('limit is 50000 producers');
});

test.each([
  ['fluvio topic create t$i -p 1000', 'fluvio topic delete t1'],
  [`kafka-topics ${SERVER} --create --topic t$i --partitions 1000`, `kafka-topics ${SERVER} --delete --topic t1`],
])('a cluster has a limit on its partitions, and deleting a topic makes room (%#)', async (create, remove) => {
  const attempt = `${create} > /dev/null; echo $?`;
  const { stdout, stderr } = await runScript(
    `for i in {1..101}; do ${attempt}; done; ${remove} > /dev/null; ${attempt}`,
  );
  expect(stdout.replaceAll('\n', '')).toBe(`${'0'.repeat(100)}10`);
  expect(stderr).toContain('limit is 100000 partitions in all');
});

test('steady traffic stops at the limit on batches too', async () => {
  let isNearLimit = false;
  function afterEvent({ world }) {
    while (!isNearLimit) isNearLimit = world.nextNumber('batch') === LIMITS.batches - 3;
  }
  const { stderr } = await runScript(`${FLUVIO}lab generate --count 9 --rate 1 | lab produce fluvio t`, { afterEvent });
  expect(stderr).toContain('Stopped after line 3');
});

test('a producer stops at the limit on stored bytes', async () => {
  function afterEvent({ world: { slabs } }) {
    slabs.allocatedBytes ||= LIMITS.storedBytes - 150;
  }
  const { stdout, stderr } = await runScript(`${FLUVIO}seq 9 | fluvio produce t; fluvio consume t -Bd`, { afterEvent });
  expect(stdout).toBe('1\n2\n3\n');
  expect(stderr).toContain('Stopped after line 3: the limit is 2 GiB of batches in all.');
});

test('a count that fits a Java int meets our limit, and not a parse error', async () => {
  const { stdout, stderr } = await runScript(`kafka-topics ${SERVER} --create --topic t --partitions 2000000000`);
  expect(stdout + stderr).toContain('limit of 1000 a topic');
});

test('Fluvio, which has no null values, stores an absent one as empty', async () => {
  const stored = async (line) =>
    (await runScript(`${FLUVIO}echo '${line}' | lab produce fluvio t --json; lab export fluvio t 0`)).stdoutBytes;
  expect(await stored('{"key":"a"}')).toEqual(await stored('{"key":"a","value":""}'));
});

describe('a topic that is deleted while lab produce runs', () => {
  const DELETE = { kafka: `kafka-topics ${SERVER} --delete --topic t`, fluvio: 'fluvio topic delete t' };
  const notesOf = async (system, deletedAt, flags) => {
    const { stderr } = await runScript(`${system === 'kafka' ? createTopic() : FLUVIO}
{ sleep ${deletedAt}; ${DELETE[system]}; } &
for value in a b c d; do echo $value; sleep 1; done | lab produce ${system} t ${flags}; wait`);
    return stderr.split('\n').filter((line) => line.includes('was deleted'));
  };

  // Kafka's auto.create.topics.enable is true by default, and Fluvio has no such setting.
  test.each([
    ['kafka', 1.5, '', true],
    ['kafka', 1.5, '--fleet java=2', true],
    ['kafka', 3.5, '', false],
    ['fluvio', 1.5, '', false],
  ])('is noted once in %s, after %s s, with "%s"', async (system, deletedAt, flags, isMadeAgain) => {
    const notes = await notesOf(system, deletedAt, flags);
    expect(notes).toEqual([expect.stringMatching(/^note: topic t was deleted/)]);
    expect(notes[0].includes('A new topic')).toBe(isMadeAgain);
  });

  test('is not noted once the application has ended', async () => {
    expect(await notesOf('kafka', 9, '')).toEqual([]);
  });
});
