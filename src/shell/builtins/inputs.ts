import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import type { Span } from '../../wire/span';
import { ByteWriter } from '../../wire/writer';
import type { Operand } from '../arguments';
import { emitWritten } from '../emit-written';
import { LineReader } from '../line-reader';
import type { Process } from '../process';
import { type Input, type Output, printLine, QueuedInput } from '../streams';

export const FILES: Operand = { name: 'FILE', help: 'Standard input if none is given', optional: true, repeats: true };

export const LINES_PER_SLICE = 16384;

/** Visits each named file, or standard input. A file that cannot be read is reported, and makes the status 1. */
export function* eachInput(
  tool: string,
  paths: readonly string[],
  process: Process,
  visit: (input: Input, path: string) => Task,
): Task<number> {
  let status = 0;
  for (const path of paths.length > 0 ? paths : ['-']) {
    let input = process.stdin;
    try {
      if (path !== '-') input = QueuedInput.ofFile(yield* process.shell.files.read(path));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      printLine(process.stderr, `${tool}: ${error.message}`);
      status = 1;
      continue;
    }
    yield* visit(input, path);
  }
  return status;
}

/**
 * Passes each line to `visit`, which writes what it keeps and returns false to stop. A pipe may overwrite a line's bytes
 * afterwards, so `visit` must copy any that it needs later.
 */
export function* filterLines(
  input: Input,
  stdout: Output,
  visit: (line: Span, kept: ByteWriter, lines: LineReader) => boolean | void,
): Task {
  const lines = new LineReader(input);
  const kept = new ByteWriter();
  let wanted = true;
  while (wanted && (yield* lines.fill())) {
    while (wanted && lines.next()) {
      wanted = visit(lines.line, kept, lines) !== false;
      if (lines.lineNumber % LINES_PER_SLICE === 0) yield* emitWritten(stdout, kept);
    }
    lines.release();
    yield* emitWritten(stdout, kept);
  }
}
