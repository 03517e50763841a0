import { expect, test } from 'vitest';
import { runScript } from '../..';

// These outputs are many times a pipe's capacity, so the pipe overwrites its buffers again and again.
const COUNT = 600_000;
const NUMBERS = Array.from({ length: COUNT }, (_, index) => String(index + 1));
const textOf = (lines) => `${lines.join('\n')}\n`;

async function expectOutput(script, lines) {
  const { stdout, stderr } = await runScript(script);
  expect(stderr).toBe('');
  expect(stdout === textOf(lines), `the output of ${script}`).toBe(true);
}

test('filters pass on every line of a long output unchanged', async () => {
  await expectOutput(`seq ${COUNT} | cut -c 1-9 | uniq | grep . | awk '{ print $1 }'`, NUMBERS);
});

test('a line that a read cuts in two stays whole', async () => {
  // tr prints each read at once, so its pieces end where a line feed became a space.
  const lines = textOf(NUMBERS).replaceAll('\n', ' ').split('7');
  await expectOutput(`seq ${COUNT} | tr '\\n7' ' \\n' | cut -c 1-`, lines);
});

test('uniq counts a run that spans many reads', async () => {
  await expectOutput(
    `seq 1000000 1599999 | cut -c 1-2 | uniq -c`,
    [10, 11, 12, 13, 14, 15].map((n) => ` 100000 ${n}`),
  );
});

test('a reader that keeps nothing does not spoil the copy that tee keeps', async () => {
  await expectOutput(`seq ${COUNT} | tee kept | wc -l; cat kept`, [COUNT, ...NUMBERS]);
});

test.each(['kafka', 'fluvio'])('a long topic in %s comes out of a pipe as it went in', async (system) => {
  const consume = {
    kafka: `kafka-console-consumer --bootstrap-server localhost:9092 --topic t --from-beginning --max-messages ${COUNT}`,
    fluvio: 'fluvio consume t -B -d',
  }[system];
  const create = system === 'fluvio' ? 'fluvio topic create t > /dev/null' : '';
  await expectOutput(`${create}\nseq ${COUNT} | lab produce ${system} t\n${consume} 2> /dev/null | uniq`, NUMBERS);
});
