// Reads the times and the counts in a workload. Each function gives NaN for text that it cannot be sure of.
import type { Span } from '../../wire/span';
import { clockTime, DAY_MS, isSpeltOut, midnightIn, midnightOf, type PossibleOrder, writtenDateOf } from './dates';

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

const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T|,? )(.+))?$/i;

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
  /** The orders that the file's dates allow, while `order` is open. */
  openOrders: readonly PossibleOrder[] = DATE_ORDERS;
  /** Is set once the times depend on an `order` that is open. No time is read from then on. */
  needsOrder = false;
  /** Is true while every time has been a date without a time of day. */
  isOfDays = false;
  /** How far each open order moves the first date. The gaps between records agree while every date moves as far. */
  private shiftsMs: number[] | undefined;
  private unit: (typeof UNITS)[number] | undefined;

  /** A date stands for its whole day, so the last records go on for this long after their time. */
  get tailMs(): number {
    return this.isOfDays ? DAY_MS : 0;
  }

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
    if (iso) return this.readSure(midnightOf(Number(iso[1]), Number(iso[2]), Number(iso[3])), iso[4]);
    const { order } = this;
    const date = writtenDateOf(text);
    if (!date) return Number.NaN;
    const { clock } = date;
    if (isSpeltOut(date)) return this.readSure(midnightIn('day-first', date), clock);
    if (order === 'open') {
      const midnights = this.openOrders.map((each) => midnightIn(each, date));
      return this.readOpen(midnights, clock, 'dates, whose order of day and month changes no result');
    }
    const known = date.hasMonthName ? 'day-first' : order;
    if (!known) return Number.NaN;
    const description = known === 'day-first' ? 'dates, day first' : 'dates, month first';
    return this.described(midnightIn(known, date) + clockTime(clock), description, clock);
  }

  /** A date that has only one meaning still makes the order matter, if the dates around it have several. */
  private readSure(midnight: number, clock: string | undefined): number {
    if (this.order !== 'open') return this.described(midnight + clockTime(clock), 'dates', clock);
    const midnights = this.openOrders.map(() => midnight);
    return this.readOpen(midnights, clock, 'dates');
  }

  /** `midnights` holds the start of the date in each of the open orders. */
  private readOpen(midnights: number[], clock: string | undefined, description: string): number {
    const sinceMidnight = clockTime(clock);
    if (Number.isNaN(sinceMidnight) || midnights.every(Number.isNaN)) return Number.NaN;
    const shiftsMs = midnights.map((midnight) => midnight - midnights[0]!);
    this.shiftsMs ??= shiftsMs;
    this.needsOrder ||= this.shiftsMs.some((shift, index) => shift !== shiftsMs[index]);
    return this.needsOrder ? Number.NaN : this.described(midnights[0]! + sinceMidnight, description, clock);
  }

  private described(time: number, description: string, clock: string | undefined): number {
    if (time >= 0 && this.description === undefined) {
      this.description = description;
      this.isOfDays = true;
    }
    if (clock !== undefined) this.isOfDays = false;
    return time;
  }
}
