import { expect, test } from 'vitest';
import { runScript } from '..';

const KAFKA_CONSUMER = 'kafka-console-consumer --bootstrap-server localhost:9092 --topic t';

/** Sends the records as one batch, and gives what `consumer` prints. */
async function printed(system, records, consumer) {
  const input = new TextEncoder().encode(records.map((record) => `${JSON.stringify(record)}\n`).join(''));
  const send =
    system === 'fluvio'
      ? 'fluvio topic create t > /dev/null; lab produce fluvio t --json -f input --batch-size 900000'
      : 'lab produce kafka t --json -f input -X batch.size=900000';
  const host = { read: async (path) => (path === 'input' ? input : undefined), list: async () => [] };
  return (await runScript(`${send}\n${consumer}`, { host })).stdout;
}

// Offsets past 8,191 and lengths past 63 and 8,191 take longer varints.
const VALUES = Array.from({ length: 9000 }, (_, index) => `é${index}`.padEnd(index === 70 ? 9000 : index % 90, '.'));
const RECORDS = VALUES.map((value, index) => ({ key: [null, '', 'k'.repeat(index % 99)][index % 3], value }));
const linesOf = (values) => values.map((value) => `${value}\n`).join('');

test("Kafka's console consumer prints any part of a batch, with null for a tombstone", async () => {
  const odd = [{ key: 'gone' }, { value: '' }, { value: 'headed', headers: [['name', 'text']] }];
  const values = VALUES.toSpliced(600, 0, 'null', '', 'headed');
  for (const [from, count] of [
    [0, 9003],
    [1, 1],
    [499, 102],
    [601, 8000],
  ]) {
    const consumer = `${KAFKA_CONSUMER} --partition 0 --offset ${from} --max-messages ${count}`;
    expect(await printed('kafka', RECORDS.toSpliced(600, 0, ...odd), consumer)).toBe(
      linesOf(values.slice(from, from + count)),
    );
  }
});

test('a group carries on after the last record that the console consumer printed', async () => {
  const consumer = `${KAFKA_CONSUMER} --group g --from-beginning --max-messages 700`;
  expect(await printed('kafka', RECORDS, `${consumer}; ${consumer}`)).toBe(linesOf(VALUES.slice(0, 1400)));
});

test('fluvio consume prints any part of a batch', async () => {
  for (const [start, end] of [
    [0, 9000],
    [0, 8999],
    [0, 8998],
    [1, 9000],
  ]) {
    const consumer = `fluvio consume t -d --start ${start} --end ${end}`;
    expect(await printed('fluvio', RECORDS, consumer)).toBe(linesOf(VALUES.slice(start, end + 1)));
  }
});

// conformance/fluvio/consume-binary.sh records that the real tool takes both of these for binary.
test.each(['zero\0and more', '%PDF-1.7'])('fluvio consume finds the binary value %j among text', async (value) => {
  const output = await printed('fluvio', RECORDS.toSpliced(600, 0, { value }), 'fluvio consume t -B -d -O text');
  expect(output).toBe(linesOf(VALUES.toSpliced(600, 0, `binary: (${value.length} bytes)`)));
});
