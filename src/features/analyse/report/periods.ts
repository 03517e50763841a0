// Chooses the unit of time for a rate or a span, so that a slow workload is not a row of zeros.
import { durationText } from '../../../sim/units';
import { counted } from '../../../sim/words';
import { roughly } from './blocks';

export interface Period {
  seconds: number;
  /** Follows a number in a sentence. */
  words: string;
  /** Follows a slash in a table's heading. */
  symbol: string;
}

const SECOND: Period = { seconds: 1, words: 'a second', symbol: 's' };
const HOUR: Period = { seconds: 3600, words: 'an hour', symbol: 'h' };
const DAY: Period = { seconds: 86_400, words: 'a day', symbol: 'day' };

/** A second is kept down to a rate of 0.1, because consumers' speeds are given in that unit. */
export function periodFor(perSecond: number): Period {
  if (perSecond >= 0.1) return SECOND;
  return perSecond * HOUR.seconds >= 1 ? HOUR : DAY;
}

/** Gives words such as "12 an hour". Rates that are compared in one sentence should share a `period`. */
export const rateText = (perSecond: number, period = periodFor(perSecond)): string =>
  `${roughly(perSecond * period.seconds)} ${period.words}`;

export function recordsIn({ seconds }: Period, perSecond: number): string {
  const count = roughly(perSecond * seconds);
  return `${count} ${count === '1' ? 'record' : 'records'}`;
}

export function recordRateText(perSecond: number): string {
  const period = periodFor(perSecond);
  return `${recordsIn(period, perSecond)} ${period.words}`;
}

/** A span of three days or more is given in days. */
export function spanText(spanMs: number): string {
  const days = spanMs / 1000 / DAY.seconds;
  return days < 3 ? durationText(spanMs) : counted(Number(days.toFixed(days < 10 ? 1 : 0)), 'day');
}
