import type { Loader, Tool } from '../shell/command';
import type { System } from './system';

/** All that the engine knows of a system before it is used. A manifest imports nothing else up front. */
export interface Manifest {
  load(): Promise<System>;
  /** The real programs, by the name that is typed, without a path or `.sh`. */
  tools: Record<string, () => Promise<Tool>>;
  /** The `lab` commands that only this system has. */
  labCommands: Record<string, Loader>;
  /** Files that exist from the start. */
  samples: Record<string, () => Promise<Uint8Array>>;
}
