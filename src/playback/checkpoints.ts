// A running simulation cannot be copied, because its commands are generators. So that going back in a long run need
// not start from its beginning, spare simulations are played to a few of its stops while the user has paused.
import { type Position, Simulation } from '../engine/simulation';
import type { Player } from './player';
import { precedes } from './timeline';
import { nextTurn, SLICE_MS } from './turns';

/** The timeline is cut into at most so many parts, with a checkpoint at the start of each. */
const MOST_PARTS = 8;
/** One more checkpoint stands just behind the stop on show, on a grid that is so many times finer. */
const FINER = 16;
/** All checkpoints together may hold about this much memory. */
export const BUDGET_BYTES = 400 * 2 ** 20;
const BYTES_PER_BATCH = 700;

export const footprintOf = ({ machine: { world, files } }: Simulation): number =>
  world.slabs.allocatedBytes + BYTES_PER_BATCH * world.slabs.allocations + files.writtenBytes;

export class Checkpoints {
  /** By the stop that each has reached, or is on its way to. */
  private readonly spares = new Map<number, Simulation>();
  private largestFootprint = 1;
  private isPreparing = false;

  constructor(private readonly player: Player) {}

  get isReady(): boolean {
    return this.nextToPlay() === undefined;
  }

  /**
   * Gives the simulation that has the least left to do on the way to `position`, if any has not passed it. `current`
   * becomes a checkpoint unless it is that one.
   */
  exchange(current: Simulation, position: Position): Simulation | undefined {
    let best: [stop: number, Simulation] | undefined;
    this.spares.set(this.player.timeline.stopOf(current.position), current);
    for (const spare of this.spares) {
      const reached = spare[1].position;
      if (!precedes(position, reached) && !(best && precedes(reached, best[1].position))) best = spare;
    }
    if (best) this.spares.delete(best[0]);
    this.keepWithinBudget();
    return best?.[1];
  }

  /** Plays the missing checkpoints in slices, for as long as the player stays paused. */
  async prepare(): Promise<void> {
    if (this.isPreparing) return;
    this.isPreparing = true;
    try {
      for (await nextTurn(); this.isWanted && !this.isReady; await nextTurn()) await this.playSlice();
    } finally {
      this.isPreparing = false;
    }
  }

  private get isWanted(): boolean {
    const { state, isStopped, checkpoints } = this.player;
    return state === 'paused' && !isStopped && checkpoints === this;
  }

  private get capacity(): number {
    return Math.min(MOST_PARTS + 2, Math.floor(BUDGET_BYTES / this.largestFootprint));
  }

  /** Lists the stops that should have a checkpoint, nearest first. Grids of powers of two stay put as the run grows. */
  private plan(): number[] {
    const { timeline, shownStop } = this.player;
    const parts = Math.max(1, Math.min(MOST_PARTS, this.capacity - 1));
    const gap = 2 ** Math.ceil(Math.log2(timeline.length / parts));
    const behind = (step: number): number => Math.floor((shownStop - 1) / step) * step;
    const stops = new Set([behind(Math.ceil(gap / FINER))]);
    for (let stop = behind(gap); stop > 0; stop -= gap) stops.add(stop);
    return [...stops].filter((stop) => stop > 0).slice(0, this.capacity);
  }

  /** The room that the plan leaves goes to the checkpoints that took longest to reach. */
  private keepWithinBudget(): void {
    this.largestFootprint = Math.max(this.largestFootprint, footprintOf(this.player.simulation));
    const planned = this.plan();
    const others = [...this.spares.keys()].filter((stop) => !planned.includes(stop)).sort((a, b) => b - a);
    for (const stop of others.slice(this.capacity - planned.length)) this.spares.delete(stop);
  }

  /** Finds the first planned stop that no checkpoint has reached yet. */
  private nextToPlay(): number | undefined {
    return this.plan().find((stop) => {
      const spare = this.spares.get(stop);
      return !spare || spare.isMidInstant || precedes(spare.position, this.player.timeline.at(stop)!);
    });
  }

  private async playSlice(): Promise<void> {
    const { simulation, timeline } = this.player;
    this.keepWithinBudget();
    const stop = this.nextToPlay();
    if (stop === undefined) return;
    const spare = this.spares.get(stop) ?? new Simulation(simulation.scenario, simulation.programs);
    this.spares.set(stop, spare);
    const endsAt = performance.now() + SLICE_MS;
    const halt = spare.advance(timeline.at(stop)!, () => performance.now() > endsAt);
    if (halt === 'blocked') await spare.machine.scheduler.hostWork;
  }
}
