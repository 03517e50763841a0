// Takes written dates and times of day apart. Each function gives NaN for a day or a time that does not exist.
import type { DateOrder } from './numbers';

/** A user cannot choose `year-first`. It is tried so that 26/04/03 is not taken for a day in 2003 without asking. */
export type PossibleOrder = DateOrder | 'year-first';

/** A date that does not start with a year of four digits. A month's name is held as its number, in `second`. */
export interface WrittenDate {
  first: string;
  second: number;
  last: string;
  clock: string | undefined;
  hasMonthName: boolean;
}

const IN_NUMBERS = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?:,?\s+(.+))?$/;
const DAY_THEN_NAME = /^(\d\d?)[-/ ]([a-z]{3,9})\.?[-/ ](\d{4}|\d\d)(?:,?\s+(?:at )?(.+))?$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})(?:,?\s+(?:at )?(.+))?$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const CLOCK =
  /^(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:\s?([AP])\.?\s?M\.?)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;
export const DAY_MS = 86_400_000;

/** Days since 1970 in the Gregorian calendar, counting each year from March so that a leap day is its last. */
function daysOf(year: number, month: number, day: number): number {
  const fromMarch = month > 2 ? year : year - 1;
  const leapDays = Math.floor(fromMarch / 4) - Math.floor(fromMarch / 100) + Math.floor(fromMarch / 400);
  return 365 * fromMarch + leapDays + Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 719_469;
}

/** Gives the milliseconds since midnight in UTC, which a zone can put outside the day. */
export function clockTime(text: string | undefined): number {
  if (text === undefined) return 0;
  const parts = CLOCK.exec(text);
  if (!parts) return Number.NaN;
  const [, hours, minutes, seconds = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] = parts;
  if (!(Number(hours) < (half ? 13 : 24) && Number(minutes) < 60 && Number(seconds) <= 60)) return Number.NaN;
  const hour = half ? (Number(hours) % 12) + (half.toUpperCase() === 'P' ? 12 : 0) : Number(hours);
  const zone = (sign === '-' ? -1 : 1) * (Number(zoneHours) * 60 + Number(zoneMinutes));
  return (
    ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000 + Number(fraction.padEnd(3, '0').slice(0, 3))
  );
}

export function midnightOf(year: number, month: number, day: number): number {
  const days = daysOf(year, month, day);
  return month >= 1 && month <= 12 && day >= 1 && days < daysOf(year, month + 1, 1) ? days * DAY_MS : Number.NaN;
}

function namedDate(day: string, name: string, year: string, clock: string | undefined): WrittenDate | undefined {
  const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) + 1;
  return month > 0 ? { first: day, second: month, last: year, clock, hasMonthName: true } : undefined;
}

/** Reads forms such as 03/04/2026, 4/3/26, 03-Apr-26 and April 3, 2026, with any time of day after them. */
export function writtenDateOf(text: string): WrittenDate | undefined {
  let parts = IN_NUMBERS.exec(text);
  if (parts)
    return { first: parts[1]!, second: Number(parts[3]), last: parts[4]!, clock: parts[5], hasMonthName: false };
  parts = DAY_THEN_NAME.exec(text);
  if (parts) return namedDate(parts[1]!, parts[2]!, parts[3]!, parts[4]);
  parts = NAME_THEN_DAY.exec(text);
  return parts ? namedDate(parts[2]!, parts[1]!, parts[3]!, parts[4]) : undefined;
}

/** Is true of a date such as 3 April 2026, which can be read in only one way. */
export const isSpeltOut = ({ hasMonthName, last }: WrittenDate): boolean => hasMonthName && last.length > 2;

/** A year of two digits is from 1970 to 2069, because a record's time counts from 1970. */
function yearOf(digits: string): number {
  const year = Number(digits);
  return digits.length > 2 ? year : year + (year < 70 ? 2000 : 1900);
}

export function midnightIn(order: PossibleOrder, { first, second, last, hasMonthName }: WrittenDate): number {
  if (order === 'year-first') return first.length === 2 ? midnightOf(yearOf(first), second, Number(last)) : Number.NaN;
  return order === 'month-first' && !hasMonthName
    ? midnightOf(yearOf(last), Number(first), second)
    : midnightOf(yearOf(last), second, Number(first));
}
