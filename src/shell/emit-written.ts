import type { Task } from '../sim/task';
import { NO_BYTES } from '../wire/bytes';
import type { ByteWriter } from '../wire/writer';
import { emit, type Output } from './streams';

/** Emits what a writer holds, and empties it. */
export function emitWritten(output: Output, text: ByteWriter): Task {
  if (text.length === 0 || !output.copy) return emit(output, text.take());
  output.copy(text.written());
  text.length = 0;
  return emit(output, NO_BYTES);
}
