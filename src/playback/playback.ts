import type { SystemName } from '../cluster/system-names';
import { FileKeeper } from '../engine/file-keeper';
import type { WithKeptFiles } from '../engine/kept-files';
import type { Action, Scenario, Step } from '../engine/scenario';
import type { Position } from '../engine/simulation';
import { MANIFESTS } from '../engine/systems';
import { digestOf } from '../features/sharing/digest';
import { newId } from './ids';
import { Player } from './player';

export const loadSystem = (name: SystemName) => MANIFESTS[name].load();

/** Where a scenario is opened, and where it has got to. */
export interface Playhead {
  /** Without one, the scenario opens at its last step. */
  position?: Position & {
    /** The time at which the timeline ends, if the user has gone back. Steady traffic has no last step to mark that. */
    furthestAt?: number;
  };
  playsToEnd?: boolean;
  isPaused?: boolean;
  /** Sums up the outcome at `position`. It is known only while the clock stands still. */
  digest?: string;
}

/** What acting did to the scenario: it now has its first `keptSteps` steps, and then `newSteps`. */
export interface Recorded {
  keptSteps: number;
  newSteps: WithKeptFiles<Step>[];
  /** The names of the jobs that the new steps start. */
  jobs: string[];
  before: Playhead;
  after: Playhead;
  revision: number;
}

/** One running scenario, which any number of pages can watch. */
export class Playback {
  readonly files = new FileKeeper(newId);
  readonly listeners = new Set<() => void>();
  readonly player: Player;
  /** Grows at each opening and each new step, so that a page can tell which of them a view has seen. */
  revision = 0;
  /** Whether the scenario that was opened gave another outcome than when it was saved. */
  hasOutcomeChanged = false;
  private lastDigest: { subject: object; moment: string; digest: string } | undefined;

  constructor(Kind = Player) {
    this.player = new Kind(() => this.notify());
  }

  get playhead(): Playhead {
    const { position, controls, state, simulation, furthestAt } = this.player;
    if (position.at === Infinity) return { playsToEnd: true, isPaused: controls.isPaused };
    const isStill = (state === 'paused' || state === 'resting') && simulation.stepsTaken === position.steps;
    return {
      position: furthestAt > position.at ? { ...position, furthestAt } : position,
      isPaused: controls.isPaused,
      digest: isStill ? this.digestAt(position) : undefined,
    };
  }

  open(scenario: Scenario, { position, playsToEnd, isPaused = false, digest }: Playhead): void {
    const { player } = this;
    const revision = ++this.revision;
    this.hasOutcomeChanged = false;
    player.open(scenario, playsToEnd ? { at: Infinity, steps: Infinity } : position, () => {
      this.hasOutcomeChanged = digest !== undefined && digest !== digestOf(player.simulation);
      if (player.laterSteps > 0 || player.furthestAt > player.simulation.now)
        import('./scout').then((scout) => scout.scoutAhead(this, revision)).catch(console.error);
    });
    player.furthestAt = position?.furthestAt ?? 0;
    player.setControls({ isPaused });
  }

  act(actions: readonly Action[]): Recorded {
    const before = this.playhead;
    const keptSteps = this.player.act(actions);
    const newSteps = this.player.simulation.scenario.steps.slice(keptSteps);
    return {
      keptSteps,
      newSteps: this.files.withKeptFiles(newSteps),
      jobs: newSteps.flatMap((step, index) => (step.kind === 'run' ? (step.job ?? `#${keptSteps + index}`) : [])),
      before,
      after: this.playhead,
      revision: ++this.revision,
    };
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }

  private digestAt({ at, steps }: Position): string {
    const { simulation } = this.player;
    const moment = `${at} ${steps}`;
    if (this.lastDigest?.subject !== simulation.screen || this.lastDigest.moment !== moment)
      this.lastDigest = { subject: simulation.screen, moment, digest: digestOf(simulation) };
    return this.lastDigest.digest;
  }
}
