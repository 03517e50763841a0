// Regions that see the same writes in different orders. They must agree when whole values compete, and when plain
// fields compete with distinct timestamps.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIVE_ACTIVE, get, produce, run, storeScript, WRITE_COMPUTE } from '../../testing/venice-scripts';

const KEYS = ['a', 'b'];
const REGIONS = [0, 1, 2];
const PLAIN = {
  type: 'record',
  name: 'Plain',
  fields: ['x', 'y'].map((name) => ({ name, type: 'int', default: 0 })),
};

const region = fc.constantFrom(...REGIONS);
const fault = fc.oneof(
  fc.tuple(fc.constantFrom('cut', 'heal'), region).map(([verb, id]) => `lab ${verb} venice ${id}`),
  region.map((id) => `lab delay venice ${id} 40ms`),
  region.map((id) => `lab stop venice ${id} --crash; sleep 0.01; lab start venice ${id}`),
  fc
    .tuple(region, fc.constantFrom('--pause', '--delay 30ms', '--follower-delay 50ms', ''))
    .map(([id, how]) => `lab ingestion venice ${id} ${how}`),
  fc.constantFrom('lab drop venice --acks 1', 'lab drop venice --requests 1', ''),
);
const small = fc.integer({ min: 1, max: 9 });
const whole = fc.record({ x: small, y: small });
const put = fc.record({ operation: fc.constant('put'), value: whole });
const update = fc.record({
  operation: fc.constant('update'),
  value: fc.oneof(fc.record({ x: small }), fc.record({ y: small })),
});
const remove = fc.constant({ operation: 'delete' });

const stepsOf = (...writes) =>
  fc.record({
    fault,
    region,
    key: fc.constantFrom(...KEYS),
    time: fc.integer({ min: 1, max: 30 }),
    write: fc.oneof(...writes),
  });

async function finalValues(steps, flags) {
  const { lines } = await run(
    storeScript({ schema: PLAIN, flags: `${ACTIVE_ACTIVE} --partition-count 2 ${flags}`, cluster: '--regions 3' }),
    ...steps.flatMap((step) => [
      step.fault,
      produce([{ key: step.key, timestamp: step.time, ...step.write }], `--region ${step.region}`),
    ]),
    ...REGIONS.map((id) => `lab heal venice ${id}; lab ingestion venice ${id}`),
    ...KEYS.flatMap((key) => REGIONS.map((id) => get(key, id))),
  );
  return KEYS.map((_, at) => lines.slice(3 * at, 3 * at + 3).map((line) => JSON.parse(line)));
}

/** What a single replica would hold if the writes had come in the order of their timestamps. */
function inTimeOrder(steps, key) {
  const writes = steps.filter((step) => step.key === key).sort((a, b) => a.time - b.time);
  const sinceDelete = writes.slice(writes.findLastIndex(({ write }) => write.operation === 'delete') + 1);
  return sinceDelete.length === 0
    ? null
    : Object.assign({ x: 0, y: 0 }, ...sinceDelete.map(({ write }) => write.value));
}

test('whole values converge, even with tied timestamps', async () => {
  const tied = stepsOf(put, put, remove).map((step) => ({ ...step, time: step.time % 3 }));
  await fc.assert(
    fc.asyncProperty(fc.array(tied, { minLength: 3, maxLength: 10 }), async (steps) => {
      for (const [first, ...others] of await finalValues(steps, '')) expect(others).toEqual([first, first]);
    }),
    { seed: 7, numRuns: 20 },
  );
});

test.each([
  ['whole values', stepsOf(put, put, remove), ''],
  ['plain fields', stepsOf(put, update, update, remove), WRITE_COMPUTE],
])('%s with distinct timestamps end as if they had come in order', async (_, step, flags) => {
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(step, { minLength: 3, maxLength: 10, selector: ({ time }) => time }),
      async (steps) => {
        expect(await finalValues(steps, flags)).toEqual(KEYS.map((key) => REGIONS.map(() => inTimeOrder(steps, key))));
      },
    ),
    { seed: 7, numRuns: 20 },
  );
});

test('a put and a delete at one timestamp leave regions apart for good', async () => {
  const { lines } = await run(
    storeScript({ schema: PLAIN, flags: `${ACTIVE_ACTIVE} ${WRITE_COMPUTE}`, cluster: '--regions 2' }),
    'lab cut venice 1',
    produce([{ key: 'k', timestamp: 100, value: { x: 1, y: 1 } }], '--region 0'),
    produce([{ key: 'k', timestamp: 100, operation: 'delete' }], '--region 1'),
    'lab heal venice 1',
    get('k', 0),
    get('k', 1),
  );
  expect(lines).toEqual(['null', '{"x": 1, "y": 1}']);
});
