import { expect, test } from 'vitest';
import { runOn } from '../../../testing/analyse';
import { spanText } from './periods';

const HOUR_MS = 3_600_000;

// Each record has a key of one byte and a value of four.
test.each([
  [500, '2 records and 10 B a second', 'Records/s', 'over 5.0 s'],
  [HOUR_MS / 12, '12 records and 60 B an hour', 'Records/h', 'over 50 min'],
  [12 * HOUR_MS, '2 records and 10 B a day', 'Records/day', 'over 5 days'],
  [24 * HOUR_MS, '1 record and 5 B a day', 'Records/day', 'over 10 days'],
])('a record every %i ms is %s', async (gapMs, ...expected) => {
  const rows = Array.from({ length: 11 }, (_, n) => `a,abcd,${new Date(Date.UTC(2026, 0) + n * gapMs).toISOString()}`);
  const { stdout } = await runOn(
    ['k,v,t', ...rows].join('\n'),
    'lab keys -f data --partitions 3 --column k --value-field v --time-field t --markdown',
  );
  for (const words of expected) expect(stdout).toContain(words);
});

test('a long span is given in days', () => {
  expect([48, 84, 6608].map((hours) => spanText(hours * HOUR_MS))).toEqual(['48 h', '3.5 days', '275 days']);
});
