import { afterEach, describe, expect, test, vi } from 'vitest';
import { Producer } from '../cluster/producer';
import { storedBytes } from '../cluster/stored-bytes';
import { Partition } from '../cluster/topic';
import { Simulation } from '../index';
import { IMMEDIATE_HANDLERS } from '../kafka/server/api';
import { Leadership } from '../kafka/server/leadership';
import { KafkaLog } from '../kafka/server/log';
import { ProducerStates } from '../kafka/server/producer-states';
import { hexOf } from '../wire/bytes';
import { soak } from './soak-checks';
import { workloadOf } from './soak-script';

const SEEDS = 300;

async function soakMany(system, count) {
  const seen = new Set();
  for (let seed = 0; seed < count; seed++) {
    for (const [name, records] of Object.entries(await soak(system, seed))) if (records > 0) seen.add(name);
  }
  return seen;
}

describe.each(['kafka', 'fluvio'])('%s', (system) => {
  test(`keeps its promises under ${SEEDS} seeds of faults`, { timeout: 300_000 }, async () => {
    const seen = await soakMany(system, SEEDS);
    // Faults that never cost anything would prove nothing.
    expect([...seen]).toEqual(expect.arrayContaining(['failed', 'lost', 'duplicated']));
  });

  test('keeps them on the seeds that once found a fault', async () => {
    for (const seed of [15249, 16330, 19547, 74277]) await expect(soak(system, seed)).resolves.toHaveProperty('sent');
  });

  async function replay(seed, eventsPerSlice, stops) {
    const steps = [{ at: 0, kind: 'script', text: workloadOf(system, seed).script }];
    const simulation = new Simulation({ seed, steps });
    const { scheduler, world } = simulation.machine;
    let events = 0;
    for (const at of [...stops, Infinity]) {
      while (simulation.advance({ at, steps: 1 }, () => ++events % eventsPerSlice === 0) !== 'reached')
        await scheduler.hostWork;
    }
    return {
      logs: world.clusters
        .get(system)
        .partitions.flatMap(({ replicas }) =>
          replicas.map(({ log }) => log.entries.map((entry) => hexOf(storedBytes(entry)))),
        ),
      story: world.journal.latest.map(({ time, sentence }) => `${time} ${sentence()}`),
    };
  }

  test('replays to the same bytes at any pace and slice size', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const whole = await replay(seed, Infinity, []);
      expect(whole.story.length).toBeGreaterThan(3);
      expect(await replay(seed, 1, [])).toEqual(whole);
      expect(await replay(seed, 7, [0, 0.5, 1, 2, 3.25, 16, 700, 9000, 45_000, 300_000])).toEqual(whole);
    }
  });
});

describe('a model that is broken on purpose is caught', () => {
  afterEach(() => vi.restoreAllMocks());

  /** Lets `change` alter the arguments of a method, or its object. */
  function tamper(owner, name, change) {
    const original = owner.prototype[name];
    vi.spyOn(owner.prototype, name).mockImplementation(function (...args) {
      return original.apply(this, change(...args));
    });
  }

  const commitTooMuch = () => tamper(Partition, 'commitUpTo', (offset) => [offset + 1]);
  const excuseLosses = () =>
    tamper(Producer, 'acknowledge', (batch, offset) => [Object.assign(batch, { remains: null }), offset]);

  function serveUpToLeo() {
    const { Fetch } = IMMEDIATE_HANDLERS;
    vi.spyOn(IMMEDIATE_HANDLERS, 'Fetch').mockImplementation((request, context) => {
      const leaders = context.cluster.topic('t').partitions.map(({ lastLeader }) => [lastLeader, lastLeader.hw]);
      for (const [leader] of leaders) leader.hw = leader.leo;
      const response = Fetch(request, context);
      for (const [leader, hw] of leaders) leader.hw = hw;
      return response;
    });
  }

  test.each([
    ['kafka', 'HW passed LEO', commitTooMuch],
    ['fluvio', 'HW passed LEO', commitTooMuch],
    ['kafka', 'The ledger has lost', excuseLosses],
    ['fluvio', 'The ledger has lost', excuseLosses],
    ['kafka', 'read at or above HW', serveUpToLeo],
    ['kafka', 'ISR members differ', () => vi.spyOn(KafkaLog.prototype, 'lastEpoch', 'get').mockReturnValue(undefined)],
    ['kafka', 'repeated or reordered', () => vi.spyOn(ProducerStates.prototype, 'remember').mockReturnValue(undefined)],
    ['kafka', 'record was lost', () => vi.spyOn(Leadership.prototype, 'isUnderMinIsr', 'get').mockReturnValue(false)],
  ])('%s: %s', async (system, complaint, sabotage) => {
    sabotage();
    await expect(soakMany(system, 2000)).rejects.toThrow(new RegExp(`${complaint}.*\nTo repeat it`));
  });
});
