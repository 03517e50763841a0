import { TimeHeap } from './heap';
import { objectList } from './object-list';
import type { Fiber } from './task';

/** At time 0 the virtual clock reads 2026-01-01T00:00:00Z, unless the scenario is served. */
export const EPOCH_MS = Date.UTC(2026, 0, 1);

/**
 * An event later than this, about 3,000 years, does not keep the clock going. Every time that is reached can therefore
 * be printed as a date.
 */
const LAST_MS = 1e14;

/**
 * `work` keeps the clock going. `stream` is work that a person wants to watch at its own rate.
 * `housekeeping` runs only when something else moves the clock past it.
 */
export type Urgency = 'work' | 'stream' | 'housekeeping';

export class Timer {
  pending = true;

  constructor(
    readonly time: number,
    readonly sequence: number,
    readonly action: () => void,
    /** Counts the pending timers of this one's urgency. */
    private readonly tally: { count: number },
  ) {
    tally.count++;
  }

  cancel(): void {
    if (this.pending) this.tally.count--;
    this.pending = false;
  }
}

/**
 * Holds the virtual clock and its events. The caller runs `runNext`, and then awaits `hostWork` for as long as it is
 * set.
 */
export class Scheduler {
  now = 0;
  /** The date at time 0, in milliseconds since 1970. */
  epochMs = EPOCH_MS;
  /** This is the clock as a record's timestamp. It is cached, because every record reads it. */
  timestamp = EPOCH_MS;
  /** Counts the events that have run at this instant. Together with `now`, it identifies a moment of the run. */
  eventNumber = 0;
  /** Virtual time stands still until this settles. */
  hostWork: Promise<void> | undefined;
  /** The fiber that is running, or that ran last. */
  fiber: Fiber<unknown> | undefined;
  private readonly timers = new TimeHeap<Timer>();
  private readonly pending = { work: { count: 0 }, stream: { count: 0 }, housekeeping: { count: 0 } };
  private readonly ready: (() => void)[] = objectList();
  private sequence = 0;

  get hasWork(): boolean {
    return this.ready.length > 0 || this.pending.work.count > 0 || this.isStreaming;
  }

  get isStreaming(): boolean {
    return this.pending.stream.count > 0;
  }

  /** Gives the time at which the next event of any urgency is due, or Infinity. */
  get nextTime(): number {
    if (this.ready.length > 0) return this.now;
    while (this.timers.peek()?.pending === false) this.timers.removeFirst();
    return this.timers.peek()?.time ?? Infinity;
  }

  at(time: number, action: () => void, urgency: Urgency = 'work'): Timer {
    const { work, stream, housekeeping } = this.pending;
    const tally = time > LAST_MS || urgency === 'housekeeping' ? housekeeping : urgency === 'work' ? work : stream;
    const timer = new Timer(Math.max(time, this.now), this.sequence++, action, tally);
    this.timers.push(timer);
    // Cancelled timers are swept out, because most timeouts are cancelled long before they are due and would slow the
    // heap.
    if (this.timers.size > 4 * (work.count + stream.count + housekeeping.count))
      this.timers.keepOnly(({ pending }) => pending);
    return timer;
  }

  after(delayMs: number, action: () => void, urgency?: Urgency): Timer {
    return this.at(this.now + delayMs, action, urgency);
  }

  /**
   * Schedules `action` for the first multiple of `intervalMs` from `time` on, when a periodic check would first notice
   * a change.
   */
  atNextCheck(time: number, intervalMs: number, action: () => void, urgency?: Urgency): Timer {
    return this.at(Math.ceil(Math.max(time, this.now) / intervalMs) * intervalMs, action, urgency);
  }

  /** Runs `action` before any timer, even one that is due now. This is why a whole file is read at one instant. */
  soon(action: () => void): void {
    this.ready.push(action);
  }

  /** Runs `action` as the very next event, so that splitting work into slices never changes the order of events. */
  first(action: () => void): void {
    this.ready.unshift(action);
  }

  /** Moves the clock forward. The caller must ensure that no event is due before `time`. */
  moveTo(time: number): void {
    if (time <= this.now) return;
    this.now = time;
    this.timestamp = this.epochMs + Math.floor(time);
    this.eventNumber = 0;
  }

  runNext(): void {
    this.moveTo(this.nextTime);
    this.eventNumber++;
    const action = this.ready.shift();
    if (action) {
      action();
      return;
    }
    const timer = this.timers.peek()!;
    timer.cancel();
    timer.action();
  }
}
