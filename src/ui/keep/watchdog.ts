// Replaces a worker that has crashed or hangs.
import { useFrame } from '../embedding/frame';
import { calls, lab, startLab, useView, useWorkerFault } from '../lab';
import { setPage, usePage } from '../page-state';
import { abandonSave, currentSlot, latestCopy, newSlot } from './autosave';
import { freshOpening, lastOpened, open, startAfresh } from './open';
import { openingOf, tell } from './work';

const BEAT_MS = 1000;
const PATIENT_BEATS = 6;
const HANGS = 'The simulation is not answering. Your work is kept.';

let missedBeats = 0;
let hasCrashed = false;
let callsAtLastPing = 0;

/** A worker at rest does nothing until it is called, so it cannot hang, and is left in peace. */
function isAtRest(): boolean {
  const { isActive, isPaused, isSeeking, isWorking } = useView.getState().status;
  const isPlaying = isSeeking || isWorking || (isActive && !isPaused);
  return !isPlaying && calls.unanswered === 0 && calls.made === callsAtLastPing;
}

function restart(): void {
  missedBeats = 0;
  abandonSave();
  startLab(freshOpening().scenario);
}

async function replay(): Promise<void> {
  const [file, slot] = [latestCopy(), currentSlot() ?? newSlot()];
  restart();
  const opening = file ? await openingOf({ file, name: 'Your work' }) : (lastOpened() ?? freshOpening());
  // The page's own state came to no harm, and is newer than the copy.
  await open({ ...opening, page: usePage.getState() }, slot, slot.untouched !== undefined);
}

const CHOICES = {
  'Restart and replay': replay,
  'Start afresh'(): Promise<void> {
    restart();
    return startAfresh();
  },
};

/** Beats are counted rather than timed, so that a sleeping laptop is not taken for a hung worker. */
function beat(): void {
  if (document.hidden || useFrame.getState().isUnseen || useWorkerFault.getState().fault === 'unstarted') return;
  if (isAtRest()) return;
  if (missedBeats++ === 0) {
    void lab('ping').then(() => {
      missedBeats = 0;
      if (usePage.getState().notice?.text === HANGS) setPage({ notice: undefined });
    });
    callsAtLastPing = calls.made;
  }
  if (missedBeats % PATIENT_BEATS === 0) tell(HANGS, CHOICES);
}

export function watchWorker(): void {
  setInterval(beat, BEAT_MS);
  useWorkerFault.subscribe(({ fault }) => {
    if (fault !== 'crashed') return;
    // A second crash may be the replay's own doing, so it is the user's choice.
    if (hasCrashed) return tell('The simulation crashed again. Your work is kept.', CHOICES);
    hasCrashed = true;
    tell('The simulation crashed, and was restarted with your work.');
    void replay();
  });
}
