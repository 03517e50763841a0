// Reads the times and the counts in a workload. Each function gives NaN for text that it cannot be sure of.
import type { Span } from '../../wire/span';

/** The value of a run of digits, or NaN if there is anything else in it. */
function digitsAt(bytes: Uint8Array, start: number, length: number): number {
  let value = length > 0 ? 0 : Number.NaN;
  for (let at = start; at < start + length; at++) {
    const digit = bytes[at]! - 0x30;
    if (!(digit >= 0 && digit <= 9)) return Number.NaN;
    value = value * 10 + digit;
  }
  return value;
}

const DECIMAL = /^\d+(\.\d+)?(e\+?\d+)?$/i;

/** `1.234` is left unread, since it is a thousand and more in some countries and a fraction in others. */
export function countOf(cell: Span): number {
  const plain = digitsAt(cell.bytes, cell.start, cell.length);
  if (plain >= 0 || cell.isNull) return plain;
  const text = cell.toText()!.trim();
  if (/^\d{1,3}(([,'’_\s])\d{3})(\2\d{3})*(\.0+)?$|^\d{1,3}(\.\d{3}){2,}$/.test(text))
    return Number(text.replace(/\.0{1,2}$|\D/g, ''));
  const value = /^\d{1,3}\.\d{3}$/.test(text) ? Number.NaN : Number(DECIMAL.exec(text.replace(/,0{1,2}$/, ''))?.[0]);
  return Number.isSafeInteger(value) ? value : Number.NaN;
}

/** A clock since 1970 shows its unit by its size. Smaller numbers count from some start, in milliseconds. */
const UNITS = [
  { name: 'nanoseconds', least: 1e17, perMs: 1e6 },
  { name: 'microseconds', least: 1e14, perMs: 1e3 },
  { name: 'milliseconds', least: 1e11, perMs: 1 },
  { name: 'seconds', least: 1e8, perMs: 1e-3 },
  { name: 'milliseconds', least: 0, perMs: 1 },
];

export const DATE_ORDERS = ['day-first', 'month-first'] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

const YEAR_FIRST = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](.+))?$/i;
/** Matches a date such as 03/04/2026 or 3.4.2026, and the time of day after it. */
export const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})(?:,? +(.+))?$/;
const CLOCK = /^(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:\s?([AP])M)? ?(?:Z|UTC|GMT|([+-])(\d\d):?(\d\d)?)?$/i;
const DAY_MS = 86_400_000;

/** Days since 1970 in the Gregorian calendar, counting each year from March so that a leap day is its last. */
function daysOf(year: number, month: number, day: number): number {
  const fromMarch = month > 2 ? year : year - 1;
  const leapDays = Math.floor(fromMarch / 4) - Math.floor(fromMarch / 100) + Math.floor(fromMarch / 400);
  return 365 * fromMarch + leapDays + Math.floor((153 * ((month + 9) % 12) + 2) / 5) + day - 719_469;
}

/** Gives the milliseconds since midnight in UTC, which a zone can put outside the day. */
function clockTime(text: string): number {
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

function timeOf(year: number, month: number, day: number, clock: string | undefined): number {
  const days = daysOf(year, month, day);
  const isDate = month >= 1 && month <= 12 && day >= 1 && days < daysOf(year, month + 1, 1);
  return isDate ? days * DAY_MS + (clock === undefined ? 0 : clockTime(clock)) : Number.NaN;
}

/** Dates that are written as one number. Each would pass for a count of milliseconds or microseconds. */
const DATES_AS_NUMBERS = [
  // A spreadsheet counts days from 1900, and these are the years from 1982 to 2064.
  { pattern: /^[3-5]\d{4}(\.\d+)?$/, name: "a spreadsheet's day number" },
  { pattern: /^20\d\d(0[1-9]|1[0-2])[0-3]\d([0-2]\d[0-5]\d([0-5]\d(\d{3})?)?)?$/, name: 'a date without separators' },
];

/** Gives whole milliseconds. A date without a zone is in UTC. */
export class TimeReader {
  /** How the first time was written, in words. */
  description: string | undefined;
  /** What else the first number could be. No time is read while there is this doubt. */
  doubt: string | undefined;
  /** Says how a date such as 03/04/2026 is read. With `open`, it is not known yet, and without any, it is not read. */
  order: DateOrder | 'open' | undefined;
  /** Is set once the times depend on an `order` that is open. No time is read from then on. */
  needsOrder = false;
  /** Is true if the first time was a date without a time of day. */
  isOfDays = false;
  /** While the order is open, this is the one day that all the times so far are on. */
  private onlyDay: number | undefined;
  private unit: (typeof UNITS)[number] | undefined;

  read(cell: Span): number {
    let value = digitsAt(cell.bytes, cell.start, cell.length);
    if (Number.isNaN(value)) {
      const text = cell.toText()?.trim() ?? '';
      if (!DECIMAL.test(text)) {
        // A date cannot be set beside times that count from some unknown start.
        return this.unit?.least === 0 ? Number.NaN : this.readDate(text);
      }
      value = Number(text);
    }
    if (!this.unit) {
      if (this.description && value < 1e8) return Number.NaN;
      const digits = cell.toText()!.trim().replace(/\.0+$/, '');
      this.doubt ??= DATES_AS_NUMBERS.find(({ pattern }) => pattern.test(digits))?.name;
    }
    // A small number with a fraction may be seconds, and not the milliseconds that a whole one is taken for.
    if (this.doubt || (value < 1e8 && !Number.isInteger(value))) return Number.NaN;
    if (!this.unit) {
      this.unit = UNITS.find(({ least }) => value >= least)!;
      this.description ??= this.unit.name;
    }
    const { least, perMs } = this.unit;
    // A stray 0, or a time in another unit, would stretch the workload over decades.
    if (value < least || value >= Math.max(least * 1000, 1e8)) return Number.NaN;
    return perMs < 1 ? Math.round(value / perMs) : Math.floor(value / perMs);
  }

  private readDate(text: string): number {
    const iso = YEAR_FIRST.exec(text);
    if (iso) return this.described(timeOf(Number(iso[1]), Number(iso[2]), Number(iso[3]), iso[4]), 'dates', iso[4]);
    const { order } = this;
    const date = order && YEAR_LAST.exec(text);
    if (!date) return Number.NaN;
    const [first, second, year, clock] = [Number(date[1]), Number(date[3]), Number(date[4]), date[5]];
    if (order === 'month-first') return this.described(timeOf(year, first, second, clock), 'dates, month first', clock);
    const time = timeOf(year, second, first, clock);
    if (order === 'day-first') return this.described(time, 'dates, day first', clock);
    if (Number.isNaN(time) && Number.isNaN(timeOf(year, first, second, clock))) return time;
    // Within one day, the gaps between records are the same in either order.
    const day = timeOf(year, second, first, undefined);
    this.onlyDay ??= day;
    this.needsOrder ||= day !== this.onlyDay;
    return this.needsOrder
      ? Number.NaN
      : this.described(time, 'one date, whose order of day and month changes no result', clock);
  }

  private described(time: number, description: string, clock: string | undefined): number {
    if (time >= 0 && this.description === undefined) {
      this.description = description;
      this.isOfDays = clock === undefined;
    }
    return time;
  }
}
