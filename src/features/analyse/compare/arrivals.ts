// Batches depend on when records arrive, so this checks whether a run's times can stand for real traffic.
import { rateOf } from '../keys/report';
import { FIRST_DATE_MS } from '../workload-facts';

const TICKS = [
  { name: 'days', ms: 86_400_000 },
  { name: 'minutes', ms: 60_000 },
  { name: 'seconds', ms: 1000 },
];
const LEAST_BURST = 2;

export interface Arrivals {
  /** The rate of the records that a run sends, which may be only the start of the workload. */
  perSecond?: number;
  /** Set if the times were rounded so far that records which came one by one now come together. */
  rounding?: { unit: string; recordsAtOnce: number };
}

/** `times` are in order. */
export function arrivalsOf(times: readonly number[]): Arrivals {
  const recordsAtOnce = times.length / times.filter((time, at) => time !== times[at - 1]).length;
  // Times that are no dates were made up or simulated, so their bursts are meant.
  const isBursty = times[0]! >= FIRST_DATE_MS && recordsAtOnce >= LEAST_BURST;
  const tick = isBursty && TICKS.find(({ ms }) => times.every((time) => time % ms === 0));
  return {
    perSecond: rateOf(times.length, times.at(-1)! - times[0]! || undefined),
    rounding: tick ? { unit: tick.name, recordsAtOnce: Math.round(recordsAtOnce) } : undefined,
  };
}
