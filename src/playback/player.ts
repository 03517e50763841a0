import type { HappeningKind } from '../cluster/journal';
import { type Action, DEFAULT_SEED, type Scenario } from '../engine/scenario';
import { type Position, Simulation } from '../engine/simulation';
import { PROGRAMS } from '../features/programs';
import type { Checkpoints } from './checkpoints';
import { type Pace, realDuration, STEADY_HEAD_START } from './pace';
import { precedes, Timeline } from './timeline';
import { Alarm, nextTurn, SLICE_MS } from './turns';

const FRAME_MS = 16;
/** When the simulation cannot keep up, it makes up at most this much lost time. */
const MAX_DEBT_MS = 100;
/** A timeline with fewer stops replays fast enough to follow a drag, and needs no checkpoints. */
const LONG_RUN_STOPS = 20_000;
/** Seeks that follow each other this closely belong to one drag. */
const DRAG_MS = 250;

export interface Controls {
  isPaused: boolean;
  /** Set while an embed is off screen. The clock then rests as in a pause that the user never sees. */
  isUnseen?: boolean;
  pace: Pace;
  pauseWhen: HappeningKind | null;
}

/**
 * `replaying` hurries to a position, `working` is inside one long instant, `playing` moves the clock, and `resting` has
 * nothing left to do. `failed` means that a bug stopped the simulation.
 */
export type PlayerState = 'replaying' | 'working' | 'playing' | 'paused' | 'resting' | 'failed';

const THE_END: Position = { at: Infinity, steps: Infinity };

/** Plays a scenario against the wall clock. Pace, pauses and seeks never change what happens. */
export class Player {
  simulation = new Simulation({ seed: DEFAULT_SEED, steps: [] }, PROGRAMS);
  timeline = new Timeline();
  controls: Controls = { isPaused: false, pace: 'auto', pauseWhen: null };
  /** The clock as the page shows it. It moves smoothly, where the simulation's keeps to whole milliseconds. */
  shownTime = 0;
  /** Virtual milliseconds for each real one, while time moves. */
  rate: number | undefined;
  /** The message of the bug that stopped the simulation, if one did. */
  failure: string | undefined;
  openings = 0;
  /** The time at which the timeline ended when the user last went back. */
  furthestAt = 0;
  /** How often the player has jumped to a known position. What happens on the way there is no news. */
  replays = 0;
  /** Set while a drag shows the nearest checkpoint as it is. The replay from there begins once the hand rests. */
  isSkimming = false;
  checkpoints: Checkpoints | undefined;
  private soughtAt = -Infinity;
  /** Where a replay is going. */
  private destination: Position | undefined;
  private onArrival: (() => void) | undefined;
  protected readonly alarm = new Alarm();
  private readonly waiting: (() => void)[] = [];
  isStopped = false;
  private stepsEverTaken = 0;
  private instantsInARow = 0;
  private wantsOneMore = false;
  private sliceEndsAt = 0;
  /** The wall time up to which the clock has been moved. */
  private movedAt = 0;
  private glide: { to: number; rate: number } | undefined;

  constructor(private readonly onChange: () => void) {
    void this.run();
  }

  get state(): PlayerState {
    if (this.failure) return 'failed';
    if (this.destination) return 'replaying';
    if (this.simulation.isMidInstant || this.hasUntakenSteps) return 'working';
    if ((this.controls.isPaused || this.controls.isUnseen) && !this.wantsOneMore) return 'paused';
    return this.isActive ? 'playing' : 'resting';
  }

  /** Whether anything is left to happen. */
  get isActive(): boolean {
    const { isMidInstant, machine, stepsTaken, scenario } = this.simulation;
    return isMidInstant || machine.scheduler.hasWork || stepsTaken < scenario.steps.length;
  }

  /** The steps that acting now would throw away. */
  get laterSteps(): number {
    return Math.max(0, this.stepsEverTaken - (this.destination?.steps ?? this.simulation.stepsTaken));
  }

  /** Where to open the scenario to find it as it is now. An instant that is under way is opened at its end. */
  get position(): Position {
    const { now, stepsTaken, scenario } = this.simulation;
    return this.destination ?? { at: now, steps: this.hasUntakenSteps ? scenario.steps.length : stepsTaken };
  }

  get shownStop(): number {
    return this.timeline.stopOf(this.destination ?? this.simulation.position);
  }

  /** Whether steps can be added now. Unless they are urgent, they wait until the earlier steps have had their effect. */
  isReadyFor(isUrgent: boolean): boolean {
    return this.state !== 'replaying' && (isUrgent || this.state !== 'working');
  }

  /** Resolves after the next slice of work. */
  nextChange(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Replays up to `position`, or by default to the last step, and carries on from there. */
  open(scenario: Scenario, position?: Position, onArrival?: () => void): void {
    const { steps } = scenario;
    this.openings++;
    this.replays++;
    this.timeline = new Timeline();
    this.stepsEverTaken = steps.length;
    this.checkpoints = undefined;
    this.isSkimming = false;
    this.adopt(new Simulation(scenario, PROGRAMS));
    this.destination = position ?? { at: steps.at(-1)?.at ?? 0, steps: steps.length };
    this.onArrival = onArrival;
    this.wake();
  }

  /** Goes to a stop of the timeline, and pauses there. */
  seekStop(stop: number): void {
    const position = this.timeline.at(stop);
    if (!position) return;
    const { simulation } = this;
    const isDrag = performance.now() - this.soughtAt < DRAG_MS;
    this.soughtAt = performance.now();
    this.replays++;
    this.destination = position;
    this.furthestAt = Math.max(this.furthestAt, this.timeline.at(this.timeline.length - 1)!.at);
    const nearest = this.failure
      ? undefined
      : this.checkpoints
        ? this.checkpoints.exchange(simulation, position)
        : !precedes(position, simulation.position) && simulation;
    this.isSkimming = isDrag && !!nearest && (nearest !== simulation || this.isSkimming);
    if (nearest !== simulation) this.adopt(nearest || new Simulation(simulation.scenario, PROGRAMS));
    this.onArrival = undefined;
    this.setControls({ isPaused: true });
  }

  skipToEnd(): void {
    this.destination = THE_END;
    this.onArrival = undefined;
    this.setControls({ isPaused: false });
  }

  /** Adds steps at the present moment, in the place of any later ones. Returns how many steps stayed as they were. */
  act(actions: readonly Action[]): number {
    const { simulation } = this;
    const { steps } = simulation.scenario;
    if (this.laterSteps > 0) steps.length = this.stepsEverTaken = simulation.stepsTaken;
    this.checkpoints = undefined;
    this.timeline.cutAfter(simulation.position);
    this.furthestAt = 0;
    let keptSteps = steps.length;
    for (const action of actions) {
      // An interruption cannot wait for the long work that it is meant to end.
      const isUrgent = (action.kind === 'kill' || action.kind === 'ctrl-c') && simulation.isMidInstant;
      const index = isUrgent ? this.firstOrdinaryStep() : steps.length;
      steps.splice(index, 0, { at: simulation.now, ...action, ...(isUrgent && { event: simulation.position.event }) });
      keptSteps = Math.min(keptSteps, index);
    }
    this.instantsInARow = 0;
    this.wake();
    return keptSteps;
  }

  setControls(changes: Partial<Controls>): void {
    this.controls = { ...this.controls, ...changes };
    this.instantsInARow = 0;
    this.wake();
  }

  /** Plays up to the next thing that happens, and pauses there. */
  step(): void {
    this.wantsOneMore = true;
    this.setControls({ isPaused: true });
  }

  /** Ends the playing for good. */
  stop(): void {
    this.isStopped = true;
    this.wake();
  }

  /** Whether the user has just added steps that the simulation has yet to take. */
  private get hasUntakenSteps(): boolean {
    return this.laterSteps === 0 && this.simulation.stepsTaken < this.simulation.scenario.steps.length;
  }

  /** The index of the first waiting step that does not cut an instant short. */
  private firstOrdinaryStep(): number {
    const { scenario, stepsTaken } = this.simulation;
    let index = stepsTaken;
    while (scenario.steps[index]?.event !== undefined) index++;
    return index;
  }

  protected wake(): void {
    this.glide = undefined;
    this.alarm.ring();
  }

  private adopt(simulation: Simulation): void {
    this.simulation = simulation;
    this.failure = undefined;
    this.shownTime = simulation.now;
    simulation.machine.world.journal.listener = ({ kind }) => {
      if (kind === this.controls.pauseWhen && !this.destination && simulation === this.simulation)
        this.controls = { ...this.controls, isPaused: true };
    };
  }

  private async run(): Promise<void> {
    while (!this.isStopped) {
      this.sliceEndsAt = performance.now() + SLICE_MS;
      let pause: Promise<void> | undefined;
      try {
        while (!pause) pause = this.failure ? this.rest() : this.turn();
      } catch (error) {
        console.error(error);
        this.failure = String(error);
        this.destination = undefined;
      }
      this.onChange();
      for (const resolve of this.waiting.splice(0)) resolve();
      await pause;
    }
  }

  protected readonly isSliceOver = (): boolean => performance.now() > this.sliceEndsAt;

  /** Does a little work. Returns what to wait for, if anything, before doing more. */
  protected turn(): Promise<void> | undefined {
    const { simulation, destination } = this;
    if (this.isSkimming) {
      const leftMs = this.soughtAt + DRAG_MS - performance.now();
      if (leftMs > 0) return this.alarm.wait(leftMs);
      this.isSkimming = false;
      this.replays++;
    }
    const next = simulation.nextPosition;
    if (destination && (!next || (!simulation.isMidInstant && precedes(destination, next)))) {
      if (destination.at < Infinity && simulation.advance(destination) === 'blocked')
        return simulation.machine.scheduler.hostWork;
      this.shownTime = simulation.now;
      this.movedAt = performance.now();
      this.destination = undefined;
      this.onArrival?.();
      return undefined;
    }
    if (!next) return this.rest();
    if (!destination && !simulation.isMidInstant) {
      const isOwnAction = next.at === simulation.now && this.laterSteps === 0;
      const { isPaused, isUnseen } = this.controls;
      if ((isPaused || isUnseen) && !this.wantsOneMore && !isOwnAction) return this.rest();
      if (!this.glideTo(next.at)) return this.alarm.wait(FRAME_MS);
      this.wantsOneMore &&= isOwnAction;
      this.instantsInARow += next.at > simulation.now ? 1 : 0;
    }
    const halt = simulation.advance(next, this.isSliceOver);
    this.shownTime = Math.max(this.shownTime, simulation.now);
    this.stepsEverTaken = Math.max(this.stepsEverTaken, simulation.stepsTaken);
    if (halt === 'blocked') return simulation.machine.scheduler.hostWork;
    if (!simulation.isMidInstant) this.timeline.reach(simulation.position, simulation.scenario.steps);
    return this.isSliceOver() ? nextTurn() : undefined;
  }

  /** Moves the shown clock as far towards `time` as the pace allows. True once it is there. */
  private glideTo(time: number): boolean {
    const { simulation, controls } = this;
    const gapMs = time - this.shownTime;
    if (gapMs <= 0) return true;
    if (this.glide?.to !== time) {
      const { isStreaming } = simulation.machine.scheduler;
      const wholeGap = time - simulation.now;
      const isSteady =
        controls.pace === 'auto' &&
        isStreaming &&
        [...simulation.jobs.values()].some(({ steady }) => steady?.perSecond);
      const instantsSeen = this.instantsInARow + (isSteady ? STEADY_HEAD_START : 0);
      this.glide = {
        to: time,
        rate: wholeGap / realDuration(controls.pace, wholeGap, instantsSeen, isStreaming),
      };
    }
    const wallNow = performance.now();
    const { rate } = this.glide;
    // Long work just before something sets off must not eat the time in which it would be seen.
    const owedMs = this.rate === undefined ? 0 : Math.min(wallNow - this.movedAt, MAX_DEBT_MS);
    const usedMs = Math.min(owedMs, gapMs / rate);
    this.rate = rate;
    this.movedAt = wallNow - (owedMs - usedMs);
    const hasArrived = usedMs >= gapMs / rate;
    this.shownTime = hasArrived ? time : this.shownTime + usedMs * rate;
    if (!hasArrived) simulation.machine.scheduler.moveTo(Math.floor(this.shownTime));
    return hasArrived;
  }

  protected rest(): Promise<void> {
    this.rate = undefined;
    this.wantsOneMore = false;
    this.instantsInARow = 0;
    // Checkpoints only save time, so a failure to make them is no reason to stop.
    if (this.controls.isPaused && this.timeline.length >= LONG_RUN_STOPS)
      this.prepareCheckpoints().catch(console.error);
    return this.alarm.wait();
  }

  private async prepareCheckpoints(): Promise<void> {
    const { Checkpoints } = await import('./checkpoints');
    this.checkpoints ??= new Checkpoints(this);
    await this.checkpoints.prepare();
  }
}
