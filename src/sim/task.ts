import { objectList } from './object-list';
import { Scheduler, type Urgency } from './scheduler';

/** Arranges for `wake` to be called, and returns a function that cancels the wait. */
type Wait = (wake: () => void, scheduler: Scheduler) => (() => void) | undefined;

/** A task is a coroutine on the virtual clock. It yields what it waits for, which `directly` makes another task. */
export type Task<T = void> = Generator<Wait | Task<unknown>, T, unknown>;

/** Ctrl-C and `kill` throw this error into a task. */
export class Interrupted extends Error {}

/** `kill -9` throws this error into a task. A real process gets no chance to act on it, so nothing may catch it to tidy up. */
export class Killed extends Error {}

/**
 * Holds a signal's listeners in the order of their adding. A `Set` would make a new table in the engine's old heap
 * every few changes, and waiting tasks change this at nearly every event.
 */
class Listeners {
  readonly all: (() => void)[] = objectList();

  get size(): number {
    return this.all.length;
  }

  add(listener: () => void): void {
    if (!this.all.includes(listener)) this.all.push(listener);
  }

  delete(listener: () => void): void {
    const { all } = this;
    const at = all.indexOf(listener);
    if (at === 0) all.shift();
    else if (at > 0) all.splice(at, 1);
  }
}

/** Wakes the tasks that wait for something to change, so that nothing has to poll. */
export class Signal {
  readonly listeners = new Listeners();

  notify(): void {
    const { all } = this.listeners;
    if (all.length === 1) all[0]!();
    else if (all.length > 0) for (const listener of [...all]) listener();
  }
}

/** A fiber runs a task. An error that the task does not catch is a bug, and stops the simulation. */
export class Fiber<T = void> {
  readonly ended = new Signal();
  done = false;
  result!: T;
  /** Is told of an interruption before the task is, since a task may catch it and end as if nothing had happened. */
  onInterruption: ((signal: Interrupted | Killed) => void) | undefined;
  private stopWaiting: (() => void) | undefined;
  private waitNumber = 0;
  /** The tasks that wait for `task` to end, outermost first. See `directly`. */
  private readonly callers: Task<unknown>[] = objectList();
  private task: Task<unknown>;

  constructor(
    private readonly scheduler: Scheduler,
    task: Task<T>,
  ) {
    this.task = task;
    scheduler.soon(() => this.resume());
  }

  interrupt(signal: Interrupted | Killed = new Interrupted()): void {
    this.scheduler.soon(() => this.resume(signal));
  }

  *join(): Task<T> {
    yield* until(this.ended, () => this.done);
    return this.result;
  }

  private resume(interruption?: Interrupted | Killed): void {
    if (this.done) return;
    this.stopWaiting?.();
    const waitNumber = ++this.waitNumber;
    this.scheduler.fiber = this;
    if (interruption) this.onInterruption?.(interruption);
    const wait = this.runToWait(interruption);
    if (!wait) this.ended.notify();
    else
      this.stopWaiting = wait(() => {
        if (waitNumber === this.waitNumber) this.resume();
      }, this.scheduler);
  }

  private runToWait(interruption: unknown): Wait | undefined {
    let isThrown = interruption !== undefined;
    for (let passed = interruption; ; ) {
      try {
        const { done, value } = isThrown ? this.task.throw(passed) : this.task.next(passed);
        isThrown = false;
        passed = value;
        if (!done) {
          if (typeof value === 'function') return value;
          this.callers.push(this.task);
          this.task = value;
          continue;
        }
      } catch (error) {
        if (this.callers.length === 0) throw error;
        isThrown = true;
        passed = error;
      }
      const caller = this.callers.pop();
      if (!caller) {
        this.done = true;
        this.result = passed as T;
        return undefined;
      }
      this.task = caller;
    }
  }
}

/**
 * Does what `yield* task` does, but has the fiber resume `task` itself. Each wake-up otherwise passes through every
 * caller, which is worth avoiding for a loop that wakes very often.
 */
export function* directly<T>(task: Task<T>): Task<T> {
  return (yield task) as T;
}

export function* sleep(durationMs: number, urgency?: Urgency): Task {
  yield (wake, scheduler) => {
    const timer = scheduler.after(durationMs, wake, urgency);
    return () => timer.cancel();
  };
}

/** Ends the current event and carries on in the next, so that the host can draw a frame or answer a click. */
export function* yieldToHost(): Task {
  yield (wake, scheduler) => void scheduler.first(wake);
}

/**
 * Waits until `holds` returns true, checking each time that `signal` fires. Returns false if `deadline` comes first.
 */
export function* until(signal: Signal, holds: () => boolean, deadline = Infinity): Task<boolean> {
  let late = false;
  while (!holds()) {
    if (late) return false;
    yield (wake, scheduler) => {
      const listener = (): void => {
        signal.listeners.delete(listener);
        scheduler.soon(wake);
      };
      const expire = (): void => {
        late = true;
        wake();
      };
      const timer = deadline === Infinity ? undefined : scheduler.at(deadline, expire);
      signal.listeners.add(listener);
      return () => {
        signal.listeners.delete(listener);
        timer?.cancel();
      };
    };
  }
  return true;
}

/** Waits for a promise of the host, such as a module or a real file, while virtual time stands still. */
export function* fromHost<T>(promise: Promise<T>): Task<T> {
  let outcome!: PromiseSettledResult<T>;
  yield (wake, scheduler) => {
    scheduler.hostWork = Promise.allSettled([promise]).then(([settled]) => {
      outcome = settled;
      scheduler.hostWork = undefined;
      wake();
    });
    return undefined;
  };
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

/** Runs a task that waits only for the host, on a scheduler of its own, so that no scenario is affected. */
export async function runApart<T>(task: Task<T>): Promise<T> {
  const scheduler = new Scheduler();
  const fiber = new Fiber(scheduler, task);
  while (!fiber.done) {
    scheduler.runNext();
    while (scheduler.hostWork) await scheduler.hostWork;
  }
  return fiber.result;
}
