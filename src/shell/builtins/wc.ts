import type { Task } from '../../sim/task';
import { total } from '../../sim/total';
import { command } from '../command';
import { flag } from '../options';
import { type Input, printLine } from '../streams';
import { countLineFeeds } from '../text-input';
import { eachInput, FILES } from './inputs';

const COLUMNS = ['lines', 'words', 'bytes'] as const;
/** The real tool sizes its columns before it reads. It uses this width for a pipe, whose size it cannot know. */
const PIPE_WIDTH = 7;

type Column = (typeof COLUMNS)[number];
type Counts = Record<Column, number>;

const isSpace = (byte: number): boolean => byte === 32 || (byte >= 9 && byte <= 13);

function* countsOf(input: Input, shown: readonly Column[]): Task<Counts> {
  const counts = { lines: 0, words: 0, bytes: 0 };
  let inWord = false;
  for (let chunk = yield* input.read(); chunk; chunk = yield* input.read()) {
    if (shown.includes('lines')) counts.lines += countLineFeeds(chunk);
    counts.bytes += chunk.length;
    for (const byte of shown.includes('words') ? chunk : []) {
      if (!inWord && !isSpace(byte)) counts.words++;
      inWord = !isSpace(byte);
    }
    input.release?.();
  }
  return counts;
}

export const wc = command({
  summary: 'count lines, words and bytes',
  options: {
    lines: flag('-l, --lines', { help: 'Count lines' }),
    words: flag('-w, --words', { help: 'Count words' }),
    bytes: flag('-c, --bytes', { help: 'Count bytes' }),
  },
  operands: [FILES],
  *run(call) {
    const { options, operands, given, stdout } = call;
    const shown = COLUMNS.filter((column) => options[column] || given.size === 0);
    const rows: (Counts & { name: string })[] = [];
    let width = 1;
    let fileBytes = 0;
    const status = yield* eachInput('wc', operands, call, function* (input, path) {
      const counts = yield* countsOf(input, shown);
      if (input.kind === 'files') fileBytes += counts.bytes;
      else width = PIPE_WIDTH;
      rows.push({ ...counts, name: operands.length > 0 ? ` ${path}` : '' });
    });
    const sum = (column: Column): number => total(rows, (row) => row[column]);
    width = shown.length === 1 && operands.length <= 1 ? 1 : Math.max(width, String(fileBytes).length);
    if (operands.length > 1)
      rows.push({ lines: sum('lines'), words: sum('words'), bytes: sum('bytes'), name: ' total' });
    for (const row of rows)
      printLine(stdout, shown.map((column) => String(row[column]).padStart(width)).join(' ') + row.name);
    return status;
  },
});
