// A scenario that opens in its past has not yet reached what came later, so its timeline would end too soon. A spare
// simulation plays ahead to find the later stops.
import { Simulation } from '../engine/simulation';
import { BUDGET_BYTES, footprintOf } from './checkpoints';
import type { Playback } from './playback';
import { nextTurn, SLICE_MS } from './turns';

/** What the last step has started may never end, so it is followed for only so many slices. */
const SLICES_AFTER_LAST_STEP = 200;

/** Ends early if the scenario gets new steps, or another is opened, since `revision` is then no longer the playback's. */
export async function scoutAhead(playback: Playback, revision: number): Promise<void> {
  const { player } = playback;
  const { furthestAt } = player;
  const { scenario, programs } = player.simulation;
  const scout = new Simulation(scenario, programs);
  const { scheduler } = scout.machine;
  const hasTakenAll = (): boolean => scout.stepsTaken === scenario.steps.length && !scout.isMidInstant;
  const isWanted = (): boolean =>
    playback.revision === revision && !player.isStopped && footprintOf(scout) < BUDGET_BYTES;

  /** Returns false once there is nothing more to find. Steady traffic is followed as far as the user had seen it. */
  function playSlice(): boolean {
    const endsAt = performance.now() + SLICE_MS;
    const isSliceOver = (): boolean => performance.now() > endsAt;
    while (!isSliceOver() && !scheduler.hostWork) {
      const next = scout.nextPosition;
      if (!next || (hasTakenAll() && scheduler.isStreaming && next.at > furthestAt)) return false;
      scout.advance(next, isSliceOver);
      if (!scout.isMidInstant) player.timeline.reach(scout.position, scenario.steps);
    }
    return true;
  }

  for (let slicesLeft = SLICES_AFTER_LAST_STEP; slicesLeft > 0 && isWanted() && playSlice(); ) {
    if (scout.stepsTaken === scenario.steps.length && scout.now >= furthestAt) slicesLeft--;
    await (scheduler.hostWork ?? nextTurn());
  }
  playback.notify();
}
