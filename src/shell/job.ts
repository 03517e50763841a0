import type { Scheduler } from '../sim/scheduler';
import { Fiber, type Task } from '../sim/task';

export const INTERRUPTED_STATUS = 130;
/** What `$!` gives for the first background job. */
export const FIRST_PROCESS_ID = 1001;

/** Everything that one line or one control started. */
export class Job {
  /** The commands that are running now, oldest first. */
  readonly running = new Set<Fiber<number>>();
  /** Set while `wait` holds this job for another. */
  waitingFor: Job | undefined;
  /** An aborted job starts no more commands. */
  aborted = false;
  readonly fiber: Fiber<number>;

  constructor(scheduler: Scheduler, body: (job: Job) => Task<number>) {
    this.fiber = new Fiber(scheduler, body(this));
  }

  /** Ctrl-C, or `kill`. */
  abort(): void {
    this.aborted = true;
    for (const command of this.running) command.interrupt();
  }

  /** Interrupts only the command that holds the others up, so the rest of a pipeline still finishes. */
  unblock(): void {
    if (this.waitingFor) this.waitingFor.unblock();
    else this.running.values().next().value?.interrupt();
  }
}
