// Works out from a file's own dates whether 03/04/2026 is in April or in March.
import { UserError } from '../../sim/user-error';
import type { Fields } from './formats';
import { type DateOrder, TimeReader, YEAR_LAST } from './numbers';

const MONTHS = 12;

/**
 * Looks through the rows of `start` for a number that can only be a day. It gives `open` if there are such dates and
 * none of them tells, `mixed` if they contradict each other, and undefined if the times are written in another way.
 * `fields` must be made for this call alone, because it uses up their rows.
 */
export function dateOrderIn(
  start: Uint8Array,
  isWhole: boolean,
  { rows, cells }: Fields,
): DateOrder | 'open' | 'mixed' | undefined {
  const orders = new Set<DateOrder>();
  let hasDates = false;
  try {
    rows.load(start, isWhole);
    while (rows.next()) {
      const cell = cells.time[0]!;
      const date = YEAR_LAST.exec(cell.toText()?.trim() ?? '');
      if (!date && !hasDates && new TimeReader().read(cell) >= 0) return undefined;
      if (!date) continue;
      hasDates = true;
      const [first, second] = [Number(date[1]), Number(date[3])];
      if (first > MONTHS !== second > MONTHS) orders.add(first > MONTHS ? 'day-first' : 'month-first');
    }
  } catch (error) {
    // The real reading meets the same mistake, and reports it.
    if (error instanceof UserError) return undefined;
    throw error;
  }
  if (!hasDates) return undefined;
  return orders.size > 1 ? 'mixed' : ([...orders][0] ?? 'open');
}
