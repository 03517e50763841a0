// Prints lines at a steady rate of virtual time, for `lab generate` and `lab repeat`.

import { emitWritten } from '../../shell/emit-written';
import type { Process } from '../../shell/process';
import { sleep, type Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';
import { ByteWriter } from '../../wire/writer';

const SLICE_BYTES = 2 ** 18;

export interface LineWriter {
  made: number;
  /** Writes lines until `made` reaches `upTo`, or the output holds `maxBytes`. */
  write(output: ByteWriter, upTo: number, maxBytes: number): void;
}

export function checkRate(perSecond: number): void {
  if (perSecond === 0) throw new UserError('--rate must be more than 0.', 2);
}

export function* printPaced(source: LineWriter, count: number, perSecond: number, { shell, stdout }: Process): Task {
  const { scheduler } = shell;
  const startedAt = scheduler.now;
  const lines = new ByteWriter();
  while (source.made < count) {
    const dueAt = startedAt + Math.ceil((source.made * 1000) / perSecond);
    if (dueAt > scheduler.now) yield* sleep(dueAt - scheduler.now, 'stream');
    const dueCount = perSecond === Infinity ? count : Math.floor(((scheduler.now - startedAt) * perSecond) / 1000) + 1;
    source.write(lines, Math.min(count, Math.max(dueCount, source.made + 1)), SLICE_BYTES);
    yield* emitWritten(stdout, lines);
  }
}
