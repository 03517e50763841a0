import { UserError } from '../../sim/user-error';
import { NEWLINE, textOf, utf8 } from '../../wire/bytes';
import { ByteWriter } from '../../wire/writer';
import { command } from '../command';
import { flag, option, repeated, TEXT, type ValueType } from '../options';
import { DISCARD, emit, printLine } from '../streams';
import { countLineFeeds } from '../text-input';
import { eachInput, FILES, filterLines } from './inputs';
import { Matcher } from './pattern-matcher';
import { LINE_END, LINE_START, literalPattern, parsePattern, position } from './pattern-syntax';

const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

export const wc = command({
  summary: 'count lines, words and bytes',
  options: {
    lines: flag('-l, --lines', { help: 'Count lines' }),
    words: flag('-w, --words', { help: 'Count words' }),
    bytes: flag('-c, --bytes', { help: 'Count bytes' }),
  },
  operands: [FILES],
  *run(call) {
    const all = ['lines', 'words', 'bytes'] as const;
    const shown = call.given.size > 0 ? all.filter((name) => call.options[name]) : all;
    const rows: { lines: number; words: number; bytes: number; name: string }[] = [];
    const status = yield* eachInput('wc', call.operands, call, function* (input, path) {
      const row = { lines: 0, words: 0, bytes: 0, name: call.operands.length > 0 ? ` ${path}` : '' };
      let inWord = false;
      for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
        if (shown.includes('lines')) row.lines += countLineFeeds(chunk);
        row.bytes += chunk.length;
        for (const byte of shown.includes('words') ? chunk : []) {
          if (!inWord && !isSpace(byte)) row.words++;
          inWord = !isSpace(byte);
        }
      }
      rows.push(row);
    });
    const sum = (name: (typeof all)[number]): number => rows.reduce((total, row) => total + row[name], 0);
    const isAlone = shown.length === 1 && rows.length === 1;
    const width = isAlone
      ? 1
      : call.operands.length === 0 && call.stdin.kind !== 'files'
        ? 7
        : String(sum('bytes')).length;
    if (call.operands.length > 1)
      rows.push({ lines: sum('lines'), words: sum('words'), bytes: sum('bytes'), name: ' total' });
    for (const row of rows)
      printLine(call.stdout, shown.map((name) => String(row[name]).padStart(width)).join(' ') + row.name);
    return status;
  },
});

const NO_WORD_BEFORE = position((before) => before !== 'word');
const NO_WORD_AFTER = position((_, after) => after !== 'word');

export const grep = command({
  summary: 'print the lines that match',
  options: {
    patterns: repeated('-e, --regexp <PATTERN>', TEXT, { help: 'A pattern; may be repeated' }),
    extended: flag('-E, --extended-regexp', { help: 'Patterns are extended expressions' }),
    fixed: flag('-F, --fixed-strings', { help: 'Patterns are plain text' }),
    ignoreCase: flag('-i, --ignore-case', { help: 'Ignore letter case' }),
    invert: flag('-v, --invert-match', { help: 'Select the lines that do not match' }),
    words: flag('-w, --word-regexp', { help: 'Match whole words' }),
    wholeLines: flag('-x, --line-regexp', { help: 'Match whole lines' }),
    count: flag('-c, --count', { help: 'Print only how many lines match' }),
    numbers: flag('-n, --line-number', { help: 'Print line numbers' }),
    onlyMatching: flag('-o, --only-matching', { help: 'Print only the matching parts' }),
    quiet: flag('-q, --quiet', { help: 'Print nothing' }),
  },
  operands: [{ ...FILES, name: 'PATTERN FILE' }],
  *run(call) {
    const { options, operands } = call;
    const patterns = options.patterns.length > 0 ? options.patterns : operands.splice(0, 1);
    if (patterns.length === 0) throw new UserError('Usage: grep [OPTION]... PATTERNS [FILE]...', 2);
    const parts = patterns
      .flatMap((pattern) => pattern.split('\n'))
      .map((pattern) => (options.fixed ? literalPattern(pattern) : parsePattern(pattern, options.extended)));
    const ends = options.wholeLines ? [LINE_START, LINE_END] : options.words ? [NO_WORD_BEFORE, NO_WORD_AFTER] : [];
    const whole = ends.toSpliced(1, 0, { kind: 'choice', parts });
    const matcher = new Matcher({ kind: 'sequence', parts: whole }, options.ignoreCase);

    let total = 0;
    const status = yield* eachInput('grep', operands, call, function* (input, path) {
      const label = operands.length > 1 ? `${path}:` : '';
      const totalBefore = total;
      yield* filterLines(
        input,
        options.quiet || options.count ? DISCARD : call.stdout,
        (line, kept, { lineNumber }) => {
          const text = line.toText()!;
          if (matcher.test(text) === options.invert) return true;
          total++;
          for (const shown of options.onlyMatching ? [...matcher.matches(text)].map(utf8) : [line.toBytes()]) {
            kept.writeText(options.numbers ? `${label}${lineNumber}:` : label);
            kept.writeBytes(shown);
            kept.writeByte(NEWLINE);
          }
          return !options.quiet;
        },
      );
      if (options.count) printLine(call.stdout, label + (total - totalBefore));
    });
    if (options.quiet && total > 0) return 0;
    return status !== 0 ? 2 : Number(total === 0);
  },
});

interface SortKey {
  from: number;
  to: number;
  modifiers: string;
}

const SORT_KEY: ValueType<SortKey> = {
  parse(text) {
    const [, from, first = '', to, second = ''] = /^([1-9]\d*)([nr]*)(?:,(\d+)([nr]*))?$/.exec(text) ?? [];
    if (!from) throw new UserError('expected fields such as 2 or 2,2n');
    return { from: Number(from), to: Number(to ?? Infinity), modifiers: first + second };
  },
};

type SortValue = Uint8Array | number | bigint;

/** Ids of 64 bits would tie as floats. */
function leadingNumber(text: string): number | bigint {
  const digits = /^\s*(-?\d*\.?\d+)/.exec(text)?.[1] ?? '0';
  return digits.length > 15 && !digits.includes('.') ? BigInt(digits) : Number(digits);
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) if (a[index] !== b[index]) return a[index]! - b[index]!;
  return a.length - b.length;
}

export const sort = command({
  summary: 'sort lines by their bytes',
  options: {
    numeric: flag('-n, --numeric-sort', { help: 'Compare leading numbers' }),
    reverse: flag('-r, --reverse', { help: 'Largest first' }),
    unique: flag('-u, --unique', { help: 'Keep the first of equal lines' }),
    stable: flag('-s, --stable', { help: 'Keep equal lines in their order' }),
    separator: option('-t, --field-separator <CHARACTER>', TEXT, { help: 'What separates fields' }),
    keys: repeated('-k, --key <FIELDS>', SORT_KEY, { help: 'Compare these fields' }),
  },
  operands: [FILES],
  *run(call) {
    const { numeric, reverse, unique, stable, separator } = call.options;
    const inherited = (numeric ? 'n' : '') + (reverse ? 'r' : '');
    const given = call.options.keys.length > 0 ? call.options.keys : [{ from: 1, to: Infinity, modifiers: '' }];
    const keys = given.map((key) => ({ ...key, modifiers: key.modifiers || inherited }));
    const keyOf = (line: Uint8Array, { from, to, modifiers }: SortKey): SortValue => {
      if (from === 1 && to === Infinity && !modifiers.includes('n')) return line;
      const fields = textOf(line).split(separator ?? /(?<=\S)(?=\s)/);
      const text = fields.slice(from - 1, to).join(separator ?? '');
      return modifiers.includes('n') ? leadingNumber(text) : utf8(text);
    };

    type Row = { line: Uint8Array; values: SortValue[] };
    const rows: Row[] = [];
    const status = yield* eachInput('sort', call.operands, call, (input) =>
      filterLines(input, DISCARD, (span) => {
        const line = span.toBytes();
        rows.push({ line, values: keys.map((key) => keyOf(line, key)) });
      }),
    );
    const compare = (a: Row, b: Row): number => {
      for (let index = 0; index < keys.length; index++) {
        const value = a.values[index]!;
        const other = b.values[index]!;
        const order =
          value instanceof Uint8Array
            ? compareBytes(value, other as Uint8Array)
            : Number(value > (other as number)) - Number(value < (other as number));
        if (order !== 0) return keys[index]!.modifiers.includes('r') ? -order : order;
      }
      return unique || stable ? 0 : compareBytes(a.line, b.line) * (reverse ? -1 : 1);
    };
    const output = new ByteWriter();
    for (const [index, row] of rows.sort(compare).entries()) {
      if (unique && index > 0 && compare(rows[index - 1]!, row) === 0) continue;
      output.writeBytes(row.line);
      output.writeByte(NEWLINE);
    }
    yield* emit(call.stdout, output.written());
    return 2 * status;
  },
});
