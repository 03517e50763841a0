import { expect, test } from 'vitest';
import { runScript } from '../engine/run-script';

const littleEndian = () => Buffer.from('alice:hello\nbob:hi\n', 'utf16le');

test.each([
  ['little-endian', littleEndian()],
  ['big-endian', littleEndian().swap16()],
])('%s UTF-16 without a mark is refused, as records and as settings', async (_, bytes) => {
  const host = { read: async () => new Uint8Array(bytes), list: async () => [] };
  for (const flag of ['-f', '--config']) {
    const { status, stderr } = await runScript(`lab produce kafka t ${flag} saved.txt`, { host });
    expect([status, stderr]).toEqual([1, expect.stringContaining('saved.txt: line 1 is not UTF-8')]);
  }
});

test('a setting named __proto__ is kept like any other', async () => {
  const { stdout } = await runScript("echo '__proto__=x' > p; lab settings kafka --config p");
  expect(stdout).toMatch(/unused.*__proto__=x/);
});
