// What controls do to the scenario.
import type { SystemName } from '../cluster/system-names';
import type { Action } from '../engine/scenario';
import { counted } from '../sim/words';
import { lab, turnTo, useView } from './lab';
import { closeDialog, setPage, topicOf, usePage } from './page-state';
import { Dialog } from './parts/Dialog';
import { firstActions } from './systems';

/** Acting in the past throws the later steps away, so it asks first. */
export function change(act: () => Promise<unknown>): void {
  const { laterSteps } = useView.getState().status;
  if (laterSteps === 0) return void act();
  const branch = (): void => {
    closeDialog();
    void act().then(() => lab('setPlayback', { isPaused: false }));
  };
  setPage({
    dialog: (
      <Dialog title="Start again from here?" submit="Start from here" onSubmit={branch}>
        <p>You are looking at the past. Acting now replaces the {counted(laterSteps, 'step')} that came later.</p>
      </Dialog>
    ),
  });
}

export const act = (...actions: Action[]): void => change(() => lab('act', actions));

export const run = (...argv: string[]): void => act({ kind: 'run', argv });

export async function chooseSystem(system: SystemName): Promise<void> {
  turnTo(system, topicOf({ ...usePage.getState(), system }));
  const { laterSteps } = useView.getState().status;
  if (laterSteps === 0 && (await lab('ask', 'is-untouched', system))) await lab('act', firstActions(system));
}

/** Says that the scenario was replaced, and offers the old one back. */
export function offerUndo(text: string): void {
  setPage({ selection: undefined, notice: { text, undo: () => void lab('undoOpen') } });
}

export const reset = (): Promise<void> => import('./keep/open').then((keeper) => keeper.reset());
