// What the page shows and a report holds, as plain data, so that both say the same.
import { bytesText } from '../../../sim/units';
import { withCommas } from '../../../sim/words';

export interface Bar {
  label: string;
  value: number;
  /** The value in words. */
  text: string;
  isMarked?: boolean;
}

export interface BarChart {
  label: string;
  bars: Bar[];
  /** Dashed lines across the chart, such as the mean. */
  levels?: { value: number; text: string }[];
  /** The value at the top, for charts that are compared side by side. */
  top?: number;
}

/** A report names a key only if it was asked to, so a key is told apart from other text. */
export type Cell = string | { key: string };

export interface Table {
  label: string;
  head: string[];
  rows: Cell[][];
  /** The columns of words. The others hold numbers. */
  textColumns: number[];
}

export type Block =
  | { heading: string }
  | { sentences: string[] }
  | { list: string[] }
  | { table: Table }
  | { chart: BarChart; isSideways?: boolean }
  | { script: string[] };

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** A small number keeps two digits, so that a slow rate is not shown as 0. */
export const roughly = (count: number): string =>
  count < 100 ? count.toLocaleString('en-US', { maximumSignificantDigits: 2 }) : withCommas(Math.round(count));

/** An estimate is not given to the byte. */
export function roughBytes(bytes: number): string {
  if (bytes < 10) return `${roughly(bytes)} B`;
  return bytes >= 1000 && bytes < 100_000 ? `${(bytes / 1000).toFixed(1)} kB` : bytesText(Math.round(bytes));
}
