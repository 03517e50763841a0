import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIVE_ACTIVE, get, produce, run, storeScript, WRITE_COMPUTE } from '../../testing/venice-scripts';

const ELEMENTS = 60;
const WRITES = 300;
const change = fc.record({ isAddition: fc.boolean(), element: fc.integer({ min: 1, max: ELEMENTS }) });
const times = Array.from({ length: WRITES }, (_, index) => index + 1);

// By Venice's rule for lists, each element follows its own latest change, and those that remain are in order of time.
test('a long list follows the latest change of each element, in whatever order the changes arrive', async () => {
  const changes = fc.array(change, { minLength: WRITES, maxLength: WRITES });
  // Writes that come in order leave the list's removals encoded, and others do not.
  const arrivals = fc.oneof(fc.shuffledSubarray(times, { minLength: WRITES }), fc.constant(times));
  const property = fc.asyncProperty(changes, arrivals, async (inTimeOrder, arrivalOrder) => {
    const expected = new Set();
    for (const { isAddition, element } of inTimeOrder) {
      expected.delete(`element-${element}`);
      if (isAddition) expected.add(`element-${element}`);
    }
    const writes = arrivalOrder.map((timestamp) => {
      const { isAddition, element } = inTimeOrder[timestamp - 1];
      const skills = { [isAddition ? '$addToList' : '$removeFromList']: [`element-${element}`] };
      return { key: 'a', operation: 'update', timestamp, value: { skills } };
    });
    const store = storeScript({ flags: `${WRITE_COMPUTE} ${ACTIVE_ACTIVE}`, cluster: '--regions 2' });
    const { lines } = await run(store, produce(writes), 'sleep 1', get('a'));
    expect(lines.at(-1).match(/element-\d+/g)).toEqual([...expected]);
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});
