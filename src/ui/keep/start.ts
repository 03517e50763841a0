// Loading this starts the saving. `restore` opens what the address names, or else the user's last work.
import { chooseSystem } from '../actions';
import { IS_EMBEDDED } from '../embedding/frame';
import { useWorkerFault } from '../lab';
import { ASKED_SYSTEM, PARAMETERS, usePage } from '../page-state';
import { firstScenario } from '../systems';
import { contents, flush, forgetLink, newSlot, saveTo } from './autosave';
import { keepOffline } from './offline';
import { forAudience, freshOpening, open, openSource } from './open';
import { hasSavedWork, ifAllowed } from './pointers';
import { type FoundSave, pointTabAt, saveToRestore } from './saves';
import type { Opening } from './visit';
import { watchWorker } from './watchdog';
import { openingOf, tell, tellNotOpened } from './work';

/** Set while a save is replayed. Found at the start, it means that the replay took the whole tab down. */
const REPLAYING = 'partition-lab:replaying';

const fragment = (): string => location.hash.slice(1);

async function replayGuarded(opening: Opening, { save: { id }, isOwn }: FoundSave): Promise<void> {
  const clear = (): void => ifAllowed(() => localStorage.removeItem(REPLAYING));
  ifAllowed(() => localStorage.setItem(REPLAYING, id));
  addEventListener('pagehide', clear);
  await open(opening, isOwn ? { id, isWritten: true } : newSlot(), !isOwn);
  clear();
  // The address wins over the system that was last on show, but a reload keeps what the user has turned to since.
  if (ASKED_SYSTEM && !isOwn && !PARAMETERS.has('lesson')) await chooseSystem(ASKED_SYSTEM);
}

/** Resolves once the replay has begun. */
function reopen(found: FoundSave): Promise<void> {
  const reading = openingOf({ file: found.save.file, name: 'Your saved work' });
  return reading.then((opening) => void replayGuarded(opening, found), tellNotOpened);
}

async function leaveLinkFor(found: FoundSave): Promise<void> {
  await flush();
  forgetLink();
  pointTabAt({ id: found.save.id, isOwn: found.isOwn });
  await reopen(found);
}

async function openFirst(): Promise<void> {
  const embed = IS_EMBEDDED ? await import('../embedding/guest') : undefined;
  const linked = fragment() ? await openingOf(fragment()).catch(tellNotOpened) : undefined;
  if (embed) return embed.joinHost(linked ? forAudience(linked) : freshOpening());
  const own = hasSavedWork() ? await saveToRestore().catch(() => undefined) : undefined;
  if (linked) {
    if (own) tell('This is a shared scenario. Your own work is kept.', { 'Back to my work': () => leaveLinkFor(own) });
    void open(forAudience(linked), newSlot(), true);
  } else if (own && localStorage.getItem(REPLAYING) === own.save.id) {
    tell('Your last work did not finish opening before.', { 'Open it': () => flush().then(() => reopen(own)) });
  } else if (own) await reopen(own);
}

/** Ends early if the worker cannot start, so that the page can say why. */
export const restore = (): Promise<unknown> =>
  useWorkerFault.getState().fault
    ? Promise.resolve()
    : Promise.race([openFirst(), new Promise((resolve) => useWorkerFault.subscribe(resolve))]);

export async function openAddress(): Promise<void> {
  if (fragment()) await openSource(fragment());
}

const firstPage = usePage.getInitialState();
saveTo({
  ...newSlot(),
  untouched: contents(firstPage, { steps: firstScenario(firstPage.system).steps.length, opening: 1 }),
});
watchWorker();
// The single file needs none, and an embed must not make its host's readers fetch the whole site.
if (import.meta.env.MODE === 'production' && !IS_EMBEDDED) keepOffline().catch(() => {});
