import { describe, expect, test } from 'vitest';
import { Scheduler } from './scheduler';
import { directly, Fiber, Interrupted, sleep } from './task';

// The language's own `yield*` is the specification of `directly`.
const asItIs = (task) => task;

function play(call, innermost, interruptAt) {
  const scheduler = new Scheduler();
  const log = [];
  function* level(depth) {
    try {
      const result = yield* call(depth === 0 ? innermost() : level(depth - 1));
      yield* sleep(1);
      return `${result}, through ${depth}`;
    } catch (error) {
      log.push(`${depth} meets ${error.message} at ${scheduler.now}`);
      if (depth < 2) throw error;
      return 'recovered';
    } finally {
      yield* sleep(10);
      log.push(`${depth} ends at ${scheduler.now}`);
    }
  }
  const fiber = new Fiber(scheduler, level(3));
  if (interruptAt !== undefined) scheduler.at(interruptAt, () => fiber.interrupt(new Interrupted('Ctrl-C')));
  let events = 0;
  for (; scheduler.hasWork; events++) scheduler.runNext();
  return { log, events, result: fiber.result };
}

describe('a task that is run directly', () => {
  const INNERMOST = {
    *returns() {
      yield* sleep(5);
      return 'done';
    },
    *throws() {
      yield* sleep(5);
      throw new Error('a failure');
    },
  };

  test.each(Object.keys(INNERMOST))('acts as under yield* when it %s, wherever it is interrupted', (name) => {
    for (const interruptAt of [undefined, 0, 3, 5, 6, 12, 20, 30])
      expect(play(directly, INNERMOST[name], interruptAt)).toEqual(play(asItIs, INNERMOST[name], interruptAt));
  });

  test('stops the simulation with an error that no caller catches', () => {
    const scheduler = new Scheduler();
    new Fiber(scheduler, directly(directly(INNERMOST.throws())));
    scheduler.runNext();
    expect(() => scheduler.runNext()).toThrow('a failure');
  });
});
