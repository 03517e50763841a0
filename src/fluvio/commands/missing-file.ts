import { MissingFileError } from '../../shell/files';
import { note, type Streams } from '../../shell/process';
import type { Task } from '../../sim/task';
import { UserError } from '../../sim/user-error';

/** The real tool does not say which file is missing, so a note does. */
export function* asRustReports<T>(task: Task<T>, streams: Streams): Task<T> {
  try {
    return yield* task;
  } catch (error) {
    if (!(error instanceof MissingFileError)) throw error;
    note(streams, error.message);
    throw new UserError('No such file or directory (os error 2)');
  }
}
