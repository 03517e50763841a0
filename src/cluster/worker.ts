import type { Job } from '../shell/job';
import type { Process } from '../shell/process';
import type { Scheduler, Timer } from '../sim/scheduler';
import { Killed, Signal, type Task, until } from '../sim/task';

/** The thread of an application that processes a consumer's records. It can be slowed, stalled and crashed as it runs. */
export class Worker {
  /** It is undefined if records take no time. */
  recordsPerSecond: number | undefined;
  isStalled = false;
  readonly changed = new Signal();
  /** The time at which the worker will have finished with the last record that it took. */
  private freeAt = 0;
  private resumeTimer: Timer | undefined;
  private readonly scheduler: Scheduler;
  private readonly job: Job;

  constructor({ shell, job }: Process) {
    this.scheduler = shell.scheduler;
    this.job = job;
  }

  /** Whether it can take a record within this millisecond. */
  get isFree(): boolean {
    return !this.isStalled && this.freeAt < this.scheduler.now + 1;
  }

  get isPaced(): boolean {
    return this.recordsPerSecond !== undefined;
  }

  pace(recordsPerSecond: number | undefined): void {
    this.recordsPerSecond = recordsPerSecond;
    this.freeAt = Math.min(this.freeAt, this.scheduler.now + (recordsPerSecond ? 1000 / recordsPerSecond : 0));
    this.changed.notify();
  }

  stall(): void {
    this.isStalled = true;
    this.changed.notify();
  }

  resume(): void {
    this.resumeTimer?.cancel();
    this.isStalled = false;
    this.changed.notify();
  }

  resumeAfter(durationMs: number, onResume: () => void): void {
    this.resumeTimer = this.scheduler.after(durationMs, () => {
      if (this.job.fiber.done) return;
      this.resume();
      onResume();
    });
  }

  crash(): void {
    this.job.abort(new Killed());
  }

  /** Spends the time that one record takes, and returns whether the worker is still free. */
  takeTime(): boolean {
    if (this.recordsPerSecond === undefined) return true;
    this.freeAt = Math.max(this.freeAt, this.scheduler.now) + 1000 / this.recordsPerSecond;
    return this.isFree;
  }

  *untilFree(): Task {
    while (!this.isFree) {
      const { freeAt, isStalled } = this;
      let isDue = false;
      const wake = (): void => {
        isDue = true;
        this.changed.notify();
      };
      const timer = isStalled ? undefined : this.scheduler.at(Math.floor(freeAt), wake, 'stream');
      try {
        yield* until(this.changed, () => isDue || this.freeAt !== freeAt || this.isStalled !== isStalled);
      } finally {
        timer?.cancel();
      }
    }
  }
}
