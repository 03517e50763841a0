// Finds the delimiter and the header of a CSV or TSV file from its first rows.
import { CsvCells } from './csv-cells';
import { writtenDateOf } from './dates';

const DELIMITERS = [...'\t,;|'].map((character) => character.charCodeAt(0));
const SAMPLED_ROWS = 50;
/** In a file of one column, nothing but its name tells the header from a title. */
const LONE_COLUMN_TITLES = 3;

export interface Row {
  cells: string[];
  at: number;
}

export interface Layout {
  delimiter: number;
  /** The number of cells in most rows. */
  width: number;
  /** The rows that could be the header: those up to the first that has no gap. */
  headers: Row[];
  rows: Row[];
  score: number;
}

export const filled = ({ cells }: Row): number => cells.filter((cell) => cell.trim() !== '').length;

/** SQL shells draw such lines around a header. */
export const isRule = (text: string): boolean => /^[\s|:]*[-+=]{3}[-+=\s|:]*$/.test(text);

/** psql, mysql, sqlcmd and SQL*Plus end a table with such a line. */
export const isRowCount = (text: string): boolean =>
  /^(\(\d+ rows?( affected)?\)|\d+ rows? (in set\b.*|selected\.?))\s*$/.test(text);

function layoutWith(bytes: Uint8Array, delimiter: number): Layout {
  const reader = new CsvCells(bytes, delimiter);
  const rows: Row[] = [];
  while (rows.length < SAMPLED_ROWS && reader.next()) {
    const cells = Array.from({ length: reader.width }, (_, cell) => reader.text(cell));
    if (!isRule(cells.join(' ')) && !isRowCount(cells.join(' '))) rows.push({ cells, at: reader.rowAt });
  }
  const rowsOf = (width: number): number => rows.filter(({ cells }) => cells.length === width).length;
  const [width = 1] = rows.map(({ cells }) => cells.length).sort((a, b) => rowsOf(b) - rowsOf(a) || b - a);
  if (width === 1) return { delimiter, width, rows, headers: rows.slice(0, 1 + LONE_COLUMN_TITLES), score: 0 };
  const wide = rows.filter((row) => row.cells.length >= width - 1 && row.cells.length > 1);
  const headers = wide.slice(0, wide.findIndex((row) => filled(row) >= width) + 1 || undefined);
  // Decimal commas are in every row but the header, so the delimiter that fits the most rows wins.
  return { delimiter, width, rows, headers, score: rowsOf(width) + width / 1000 };
}

export const layoutOf = (bytes: Uint8Array): Layout =>
  DELIMITERS.map((delimiter) => layoutWith(bytes, delimiter)).reduce((best, next) =>
    next.score > best.score ? next : best,
  );

/** The first row that is about as full as the rest, which passes over a title. */
export const firstFullRow = ({ headers, width }: Layout): Row | undefined =>
  headers.find((row) => filled(row) >= Math.max(2, width - 1)) ?? headers[0];

/** A header seldom holds a number or a date, and its names do not come again in their own columns. */
export function looksLikeRecord(row: Row, { rows }: Layout): boolean {
  const later = rows.filter(({ at, cells }) => at > row.at && cells.join() !== row.cells.join());
  return row.cells.some(
    (cell, column) =>
      /^\s*[-+]?\d[\d\s.,:TZ/+-]*$/.test(cell) ||
      writtenDateOf(cell.trim()) !== undefined ||
      (cell.trim() !== '' && later.some(({ cells }) => cells[column] === cell)),
  );
}

/** `Customer ID` and `customer_id` are one name. */
const plain = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}_-]/gu, '');

/** The columns of a header that have this name. */
export function columnsNamed({ cells }: Row, name: string): number[] {
  const where = (isSame: (cell: string) => boolean): number[] =>
    cells.flatMap((cell, index) => (isSame(cell) ? [index] : []));
  const exact = where((cell) => cell.trim() === name);
  return exact.length > 0 ? exact : where((cell) => plain(cell) !== '' && plain(cell) === plain(name));
}
