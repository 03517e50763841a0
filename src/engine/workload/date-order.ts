// Works out from a file's own dates whether 03/04/2026 is in April or in March, and says why if they do not tell.
import { UserError } from '../../sim/user-error';
import { isSpeltOut, midnightIn, type PossibleOrder, type WrittenDate, writtenDateOf } from './dates';
import type { Fields } from './formats';
import { TimeReader } from './numbers';

/** A date that a message can quote. */
export interface QuotedDate {
  line: number;
  text: string;
}

const CHOOSE_ORDER = 'Say which under Dates in Analyse, or with --date-order day-first or month-first.';
const CHOOSE_OR_REWRITE =
  'If the year is last, choose the order under Dates in Analyse, or with --date-order. If it is first, write it with four digits.';

/** What the dates at the start of a file show about their order. */
export class DateSurvey {
  private readonly examples: Partial<
    Record<'onlyDayFirst' | 'onlyMonthFirst' | 'dayOrMonth' | 'dayOrYear', QuotedDate>
  > = {};
  private hasMonthNumbers = false;
  private allFitYearFirst = true;
  private readonly firsts = new Set<string>();
  private readonly lasts = new Set<string>();

  /** The orders that the dates leave to choose from. There are none if they need no order, and two if they contradict each other. */
  get orders(): PossibleOrder[] {
    const { onlyDayFirst, onlyMonthFirst } = this.examples;
    if (onlyMonthFirst) return onlyDayFirst ? ['day-first', 'month-first'] : ['month-first'];
    if (this.hasMonthNumbers) {
      const yearLast: PossibleOrder[] = onlyDayFirst ? ['day-first'] : ['day-first', 'month-first'];
      return this.allFitYearFirst ? [...yearLast, 'year-first'] : yearLast;
    }
    // Spreadsheets and databases write 03-Apr-26 with the day first, so that is doubted only if it gives more years than days.
    return this.allFitYearFirst && this.lasts.size > this.firsts.size ? ['day-first', 'year-first'] : [];
  }

  /** Is true if no further date can settle the order. */
  get isContradictory(): boolean {
    return Boolean(this.examples.onlyDayFirst && this.examples.onlyMonthFirst);
  }

  add(date: WrittenDate, quote: () => QuotedDate): void {
    const { examples } = this;
    const [dayFirst, monthFirst] = [midnightIn('day-first', date), midnightIn('month-first', date)];
    this.hasMonthNumbers ||= !date.hasMonthName;
    if (Number.isNaN(dayFirst) && Number.isNaN(monthFirst)) return;
    if (Number.isNaN(monthFirst)) examples.onlyDayFirst ??= quote();
    else if (Number.isNaN(dayFirst)) examples.onlyMonthFirst ??= quote();
    else if (dayFirst !== monthFirst) examples.dayOrMonth ??= quote();
    if (!this.allFitYearFirst) return;
    const yearFirst = midnightIn('year-first', date);
    this.allFitYearFirst = !Number.isNaN(yearFirst);
    if (yearFirst !== dayFirst) examples.dayOrYear ??= quote();
    this.firsts.add(date.first);
    this.lasts.add(date.last);
  }

  /** Says why the dates in `field` cannot be read. `present` is quoted if the doubt arose after the part that was surveyed. */
  doubt(field: string, present: QuotedDate): string {
    const { onlyDayFirst, onlyMonthFirst, dayOrMonth, dayOrYear } = this.examples;
    const has = ({ line, text }: QuotedDate): string => `line ${line} has '${text}'`;
    if (onlyDayFirst && onlyMonthFirst)
      return `${has(onlyDayFirst)} in '${field}', which can only be day/month, but ${has(onlyMonthFirst)}, which can only be month/day. Correct the wrong one, or choose the order under Dates in Analyse or with --date-order, which skips the dates that do not fit.`;
    const { orders } = this;
    if (!orders.includes('year-first'))
      return `${has(dayOrMonth ?? present)} in '${field}', which could be day/month or month/day. ${CHOOSE_ORDER}`;
    const byMonth = orders.includes('month-first') ? dayOrMonth : undefined;
    return `${has(byMonth ?? dayOrYear ?? present)} in '${field}', which could be day/month/year${byMonth ? ', month/day/year' : ''} or year/month/day. ${CHOOSE_OR_REWRITE}`;
  }
}

/**
 * Surveys the dates in the rows of `start`. It gives undefined if the times are written in a way that needs no order.
 * `fields` must be made for this call alone, because it uses up their rows.
 */
export function surveyDates(start: Uint8Array, isWhole: boolean, { rows, cells }: Fields): DateSurvey | undefined {
  let survey: DateSurvey | undefined;
  const cell = cells.time[0]!;
  const quote = (): QuotedDate => ({ line: rows.line, text: cell.toText(40)! });
  try {
    rows.load(start, isWhole);
    while (rows.next()) {
      const date = writtenDateOf(cell.toText()?.trim() ?? '');
      if (date && !isSpeltOut(date)) {
        survey ??= new DateSurvey();
        survey.add(date, quote);
      } else if (!survey && new TimeReader().read(cell) >= 0) return undefined;
    }
  } catch (error) {
    // The real reading meets the same mistake, and reports it.
    if (error instanceof UserError) return undefined;
    throw error;
  }
  return survey;
}
