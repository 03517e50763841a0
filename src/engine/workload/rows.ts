// What every format's reader shares: a window on the input, line numbers, and remarks about bad lines.
import { countLineFeeds } from '../../shell/text-input';
import { counted, listed } from '../../sim/words';
import { Span } from '../../wire/span';

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;

const LINES_NAMED = 5;
const KINDS_OF_REMARK = 20;

interface Remark {
  /** What is said of the first such line. It follows "line 5". */
  predicate: string;
  lines: number[];
  count: number;
}

function noteOf({ predicate, lines: [first, ...others], count }: Remark): string {
  const named = listed([...others.map(String), ...(count > LINES_NAMED ? ['others'] : [])]);
  const more = count > 1 ? `. The same goes for ${counted(count - 1, 'more line')}: ${named}` : '';
  return `line ${first} ${predicate}${more}`;
}

/** Walks the rows of an input, one window at a time, and points `cells` at the fields that were asked for. */
export abstract class Rows {
  readonly cells: Span[];
  readonly whole = new Span();
  /** How many lines gave no record. Blank lines and a header do not count. */
  skipped = 0;
  protected readonly window = new Span();
  protected isLastWindow = false;
  protected position = 0;
  /** Where the present row begins. */
  protected rowAt = 0;
  /** A line feed, or a carriage return in a file that has no line feeds. */
  protected lineEnd = LF;
  private readonly remarks = new Map<string, Remark>();
  private readonly faultKinds = new Set<string>();
  private countedTo = 0;
  private linesCounted = 0;

  constructor(
    protected readonly source: string,
    readonly wanted: readonly string[],
  ) {
    this.cells = wanted.map(() => new Span());
  }

  /** False once the window has no further whole row. */
  abstract next(): boolean;

  /** The names that can be asked for, as far as the input has been read. */
  get fieldNames(): string[] {
    return [];
  }

  /** Called after the last window. It throws if the input as a whole cannot be what was asked for. */
  finish(): void {}

  /** The number of the present row's first line. */
  get line(): number {
    return this.lineAt(this.rowAt);
  }

  get notes(): string[] {
    return [...this.remarks.values()].map(noteOf);
  }

  /** The note that best explains an input without records: the commonest fault, ahead of any note on a title or a header. */
  get chiefNote(): string | undefined {
    const faults = [...this.remarks].filter(([kind]) => this.faultKinds.has(kind)).map(([, remark]) => remark);
    const [commonest] = faults.sort((a, b) => b.count - a.count);
    return commonest ? noteOf(commonest) : this.notes[0];
  }

  /** Ends the window, and gives the start of a row that goes on in the next one. */
  takeRest(): Uint8Array {
    const end = Math.min(this.position, this.window.bytes.length);
    this.lineAt(end);
    this.countedTo = 0;
    return this.window.bytes.subarray(end);
  }

  get linesBeforeWindow(): number {
    return this.linesCounted;
  }

  load(bytes: Uint8Array, isLast: boolean): void {
    if (this.window.isNull && !bytes.includes(LF) && bytes.includes(CR)) this.lineEnd = CR;
    this.window.cover(bytes);
    this.isLastWindow = isLast;
    this.position = this.rowAt = 0;
  }

  /** Notes something about the present row. Remarks of one `kind` are counted together. */
  remark(kind: string, predicate: string): void {
    const known = this.remarks.get(kind) ?? (this.remarks.size >= KINDS_OF_REMARK && this.remarks.get('other'));
    if (!known) {
      const name = this.remarks.size < KINDS_OF_REMARK ? kind : 'other';
      this.remarks.set(name, { predicate, lines: [this.line], count: 1 });
    } else if (known.count++ < LINES_NAMED) known.lines.push(this.line);
  }

  /** Skips a row that should have been a record. */
  skip(kind: string, predicate: string): void {
    this.skipNonRecord(kind, predicate);
    if (this.remarks.has(kind)) this.faultKinds.add(kind);
  }

  /** Skips a row such as a title, which is never the reason why an input has no records. */
  protected skipNonRecord(kind: string, predicate: string): void {
    this.skipped++;
    this.remark(kind, predicate);
  }

  /** Points `whole` at the next line. False if the window has no further whole line. */
  protected nextLine(): boolean {
    const { window, position: start } = this;
    if (start >= window.length) return false;
    const found = window.findByte(this.lineEnd, start);
    if (found < 0 && !this.isLastWindow) return false;
    const end = found < 0 ? window.length : found;
    this.rowAt = start;
    this.position = end + 1;
    this.whole.point(window, start, end - start - (found > start && window.bytes[end - 1] === CR ? 1 : 0));
    return true;
  }

  /** Counts the lines before a row that is known to have no line end in it, so that the row is not searched for one. */
  protected passOneLineRow(start: number, end: number): void {
    const { bytes } = this.window;
    for (let at = this.countedTo; at < start; at++) if (bytes[at] === this.lineEnd) this.linesCounted++;
    this.countedTo = end;
  }

  /** Lines are counted only when a number is needed, which keeps that work out of the loop over rows. */
  private lineAt(position: number): number {
    const passed = this.window.bytes.subarray(this.countedTo, position);
    this.linesCounted += this.lineEnd === LF ? countLineFeeds(passed) : passed.filter((byte) => byte === CR).length;
    this.countedTo = Math.max(this.countedTo, position);
    return this.linesCounted + 1;
  }
}

export class LineRows extends Rows {
  next(): boolean {
    return this.nextLine();
  }
}

const NAMES_LISTED = 30;

/** The words for a name that an input lacks. `kind` is "field" or "column". */
export function missingName(source: string, kind: string, name: string, known: readonly string[]): string {
  const names = known.slice(0, NAMES_LISTED).map((each) => `'${each.slice(0, 40)}'`);
  return `${source} has no ${kind} '${name}'. It has ${listed(names) || 'none'}.`;
}
