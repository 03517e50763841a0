// What kafka-console-consumer prints with any of print.timestamp, print.partition, print.offset, print.headers and print.key.
import { UserError } from '../../sim/user-error';
import { utf8 } from '../../wire/bytes';
import { Span } from '../../wire/span';
import { FieldNames, isSampled } from './field-names';
import { JsonScanner } from './json-scanner';
import { missingName, Rows, TAB } from './rows';

/** The label of a column that names itself, as in `Partition:3`. */
export const LABEL = /^(CreateTime:|LogAppendTime:|NO_TIMESTAMP|Partition:|Offset:|Delivery:|Epoch:)/;
const HEADERS = /^(NO_HEADERS|[\w.-]+:[^,]*(,[\w.-]+:[^,]*)*)$/;
const LAST_LINE = /^Processed a total of \d+ messages/;
const NULL = utf8('null');
const IN_VALUE = 'value.';

interface Column {
  name: string;
  label: Uint8Array;
}

function columnsOf(line: string): Column[] {
  const texts = line.split('\t');
  const labelled = texts.findIndex((text) => !LABEL.test(text));
  const columns = texts.slice(0, labelled < 0 ? -1 : labelled).map((text) => {
    const [label] = LABEL.exec(text)!;
    const name = label.endsWith('Time:') ? 'time' : label === 'NO_TIMESTAMP' ? '' : label.slice(0, -1).toLowerCase();
    return { name, label: utf8(label) };
  });
  const rest = texts.slice(columns.length);
  const hasHeaders = rest[0] === 'NO_HEADERS' || (rest.length > 2 && HEADERS.test(rest[0]!));
  const hasKey = rest.length > (hasHeaders ? 2 : 1);
  const names = [...(hasHeaders ? ['headers'] : []), ...(hasKey ? ['key'] : []), 'value'];
  return [...columns, ...names.map((name) => ({ name, label: utf8('') }))];
}

/** The first record shows which columns were printed. A field of a JSON value is named `value.PATH`. */
export class ConsoleRows extends Rows {
  private columns: Column[] | undefined;
  /** The cell that wants each column, and the spare one for a column that none wants. */
  private targets: Span[][] = [];
  private readonly value = new Span();
  private readonly scanner: JsonScanner;
  private readonly inValue: string[];
  private readonly names = new FieldNames();
  private rowCount = 0;

  constructor(
    source: string,
    wanted: readonly string[],
    private readonly optional: readonly string[],
  ) {
    super(source, wanted);
    this.inValue = wanted.filter((name) => name.startsWith(IN_VALUE));
    this.scanner = new JsonScanner(
      this.inValue.map((name) => name.slice(IN_VALUE.length)),
      this.cells.filter((_, cell) => wanted[cell]!.startsWith(IN_VALUE)),
    );
  }

  override get fieldNames(): string[] {
    return [...new Set([...(this.columns ?? []).map(({ name }) => name), ...this.names.all])].filter(Boolean);
  }

  next(): boolean {
    const { whole, value } = this;
    while (this.nextLine()) {
      if (whole.length === 0 || (whole.bytes[whole.start] === 0x50 && LAST_LINE.test(whole.toText(60)!))) continue;
      if (!this.columns && !this.begin()) continue;
      if (!this.split()) {
        this.skip('columns', 'does not have the columns of the first record, and was skipped');
        continue;
      }
      if (isSampled(this.rowCount++)) this.names.add(value.toText(), 'value');
      if (this.inValue.length > 0 && !this.scanner.scanWhole(value))
        for (const [cell, name] of this.wanted.entries()) if (name.startsWith(IN_VALUE)) this.cells[cell]!.length = -1;
      return true;
    }
    return false;
  }

  override finish(): void {
    const isMet = (name: string): boolean =>
      this.scanner.wasMet[this.inValue.indexOf(name)] ?? this.fieldNames.includes(name);
    const absent = this.wanted.find((name) => !isMet(name) && !this.optional.includes(name));
    if (absent !== undefined && this.columns)
      throw new UserError(missingName(this.source, 'field', absent, this.fieldNames));
  }

  /** A warning that was printed before the first record has no tab, unlike the lines after it. */
  private begin(): boolean {
    const { whole, window } = this;
    if (whole.findByte(TAB, whole.start) < 0 && window.findByte(TAB, whole.start) >= 0) {
      this.skipNonRecord('before', 'was skipped for coming before the first record');
      return false;
    }
    this.columns = columnsOf(whole.toText()!);
    this.targets = this.columns.map(({ name }) => this.cells.filter((_, cell) => this.wanted[cell] === name));
    return true;
  }

  private split(): boolean {
    const { whole, value } = this;
    const columns = this.columns!;
    for (let index = 0, start = whole.start; index < columns.length; index++) {
      const { label } = columns[index]!;
      const end = index === columns.length - 1 ? whole.end : whole.findByte(TAB, start);
      if (end < 0 || !whole.holdsAt(start, label)) return false;
      value.point(whole, start + label.length, end - start - label.length);
      if (value.equals(NULL)) value.length = -1;
      for (const cell of this.targets[index]!) cell.point(value, value.start, value.length);
      start = end + 1;
    }
    return true;
  }
}
