// The rows of a CSV or TSV file, or of a table that a SQL shell printed. Columns are chosen by name or by number.
import { UserError } from '../../sim/user-error';
import { listed } from '../../sim/words';
import { textOf, utf8 } from '../../wire/bytes';
import { CsvCells } from './csv-cells';
import {
  columnsNamed,
  filled,
  firstFullRow,
  isRowCount,
  isRule,
  type Layout,
  layoutOf,
  looksLikeRecord,
  type Row,
} from './csv-layout';
import { missingName, Rows } from './rows';

const TOTAL = /^\s*((grand )?totals?|sum):?\s*$/i;
/** A row of totals is among the last, so only rows within so many bytes of a window's end are looked at. */
const TAIL_BYTES = 2048;
/** This much holds a header and the start of the line under it. */
const FRAME_BYTES = 2 ** 14;

export class CsvRows extends Rows {
  private reader: CsvCells | undefined;
  private names: string[] = [];
  private columns: number[] = [];
  private neededWidth = 0;
  private width = 0;
  /** Whether a line is drawn under the header, as a SQL shell does. */
  private isFramed = false;
  private headerBytes: Uint8Array | undefined;

  constructor(
    source: string,
    wanted: readonly string[],
    private readonly hasNoHeader: boolean,
  ) {
    super(source, wanted);
  }

  override get fieldNames(): string[] {
    return this.names;
  }

  override load(bytes: Uint8Array, isLast: boolean): void {
    super.load(bytes, isLast);
    if (this.reader) this.reader = new CsvCells(bytes, this.reader.delimiter, this.reader.isPadded);
    else this.begin(bytes);
  }

  next(): boolean {
    const { reader, window, whole, columns, cells } = this;
    while (reader?.next()) {
      const isUnended = reader.position > window.length;
      if (isUnended && !this.isLastWindow) return false;
      this.rowAt = reader.rowAt;
      whole.point(window, reader.rowAt, reader.position - 1 - reader.rowAt);
      const isTotal = window.length - reader.position < TAIL_BYTES && this.isLastTotal(reader);
      if (isTotal && !this.isLastWindow) return false;
      const isRecord = !isTotal && this.isRecord(reader, isUnended);
      this.position = reader.position;
      if (isTotal) this.skipNonRecord('total', 'was skipped for being a row of totals');
      if (!isRecord) continue;
      for (let cell = 0; cell < columns.length; cell++) {
        const column = columns[cell]!;
        const length = reader.ends[column]! - reader.starts[column]!;
        if (reader.hasEscapes[column]) cells[cell]!.cover(utf8(reader.text(column)));
        else cells[cell]!.point(window, reader.starts[column]!, length === 0 ? -1 : length);
      }
      return true;
    }
    return false;
  }

  private isRecord(reader: CsvCells, isUnended: boolean): boolean {
    const { whole, width } = this;
    const first = whole.bytes[whole.start]!;
    if (reader.badQuoteAt >= 0) {
      // Such a quote may have swallowed good lines, so reading goes on with the line after it.
      reader.position = this.window.findByte(this.lineEnd, reader.badQuoteAt) + 1 || this.window.length;
      reader.badQuoteAt = -1;
      this.skip('quote', 'has a quote that does not close at the end of a cell, and was skipped');
    } else if ((first === 0x2d || first === 0x2b || first === 0x7c) && isRule(whole.toText()!)) return false;
    else if (this.isFramed && (first === 0x28 || reader.width < width) && isRowCount(whole.toText()!)) return false;
    else if (reader.filledWidth > width) {
      const advice = 'Put quotes around a cell that holds the delimiter';
      this.skip('wide', `has ${reader.filledWidth} cells where ${width} were expected, and was skipped. ${advice}`);
    } else if (this.headerBytes && whole.equals(this.headerBytes))
      this.skipNonRecord('header', 'was skipped for repeating the header');
    else if (reader.width < this.neededWidth)
      this.skip('short', 'was skipped for ending before a column that is needed');
    else if (reader.width < width && isUnended) this.skip('cut', 'was skipped for being cut short');
    else return true;
    return false;
  }

  /** Whether the row begins with a word such as Total, and has no other full row after it. */
  private isLastTotal(reader: CsvCells): boolean {
    if (this.width < 2) return false;
    let cell = 0;
    while (reader.starts[cell] === reader.ends[cell] && cell < reader.width - 1) cell++;
    if (!TOTAL.test(reader.text(cell))) return false;
    const later = new CsvCells(this.window.bytes.subarray(reader.position), reader.delimiter);
    while (later.next()) if (later.filledWidth > 1) return false;
    return true;
  }

  private begin(bytes: Uint8Array): void {
    const layout = layoutOf(bytes);
    const namesIn = (row: Row): number => this.wanted.filter((name) => columnsNamed(row, name).length > 0).length;
    const named = this.hasNoHeader
      ? []
      : layout.headers.filter((row) => namesIn(row) > 0 && !this.isNumbered(row, layout));
    const first = named.sort((a, b) => namesIn(b) - namesIn(a) || filled(b) - filled(a))[0] ?? firstFullRow(layout);
    if (!first) return;
    const hasHeader = named.length > 0 || !(this.hasNoHeader || looksLikeRecord(first, layout));
    this.width = hasHeader ? first.cells.length : layout.width;
    this.names = hasHeader
      ? [...new Set(first.cells.map((cell) => cell.trim()).filter(Boolean))]
      : Array.from({ length: this.width }, (_, column) => String(column + 1));
    this.columns = this.wanted.map((name) => this.columnOf(name, hasHeader ? first : undefined));
    this.neededWidth = Math.max(0, ...this.columns) + 1;

    this.isFramed = isRule(textOf(bytes.subarray(first.at, first.at + FRAME_BYTES)).split(/[\r\n]+/, 2)[1] ?? '');
    const isPadded =
      layout.width > 1
        ? first.cells.slice(1).every((cell) => /^( |$)/.test(cell)) && filled(first) > 1
        : this.isFramed && first.cells[0]!.startsWith(' ');
    const reader = new CsvCells(bytes, layout.delimiter, isPadded);
    this.reader = reader;
    for (reader.next(); reader.rowAt < first.at; reader.next()) {
      this.rowAt = reader.rowAt;
      if (!isRule(reader.text(0)))
        this.skipNonRecord('title', `was skipped for being above the ${hasHeader ? 'header' : 'table'}`);
    }
    reader.badQuoteAt = -1;
    this.rowAt = first.at;
    if (hasHeader) this.headerBytes = bytes.slice(first.at, reader.position - 1);
    else reader.position = first.at;
    this.position = reader.position;
    if (hasHeader && named.length === 0 && this.wanted.length > 0)
      this.remark('first', 'was taken for the header. If it is a record, say that the file has no header');
  }

  /** `--column 2` must not make a header of a record that has a 2 in it. */
  private isNumbered(row: Row, layout: Layout): boolean {
    return this.wanted.every((name) => /^\d{1,3}$/.test(name)) && looksLikeRecord(row, layout);
  }

  private columnOf(name: string, header: Row | undefined): number {
    const columns = header ? columnsNamed(header, name) : [];
    if (columns.length > 1)
      throw new UserError(
        `${this.source}: columns ${listed(columns.map((index) => index + 1))} are all named '${name}'. Choose one by its number.`,
      );
    if (columns.length > 0) return columns[0]!;
    if (/^[1-9]\d*$/.test(name) && Number(name) <= this.width) return Number(name) - 1;
    const numbered = header ? '' : ' It has no header, so its columns go by number.';
    throw new UserError(missingName(this.source, 'column', name, this.names) + numbered);
  }
}
