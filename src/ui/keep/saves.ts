// The saves in the browser's database. A tab writes only to a save that it began, so none overwrites another's.
import { createStore, del, get, set, values } from 'idb-keyval';
import { ifAllowed, POINTER } from './pointers';

export const KEPT_SAVES = 50;

export interface Save {
  id: string;
  savedAt: number;
  title: string;
  /** A scenario file. */
  file: Blob;
}

const store = createStore('partition-lab', 'saves');

export const newSaveId = (): string => crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36);

export const listSaves = async (): Promise<Save[]> => (await values<Save>(store)).sort((a, b) => b.savedAt - a.savedAt);

export const removeSave = async (id: string): Promise<void> => del(id, store);

interface TabPointer {
  id: string;
  /** False while the tab only shows a save that another began. */
  isOwn: boolean;
}

export const pointTabAt = (pointer: TabPointer): void =>
  ifAllowed(() => sessionStorage.setItem(POINTER, JSON.stringify(pointer)));

export async function writeSave(save: Save, isNew: boolean): Promise<void> {
  await set(save.id, save, store);
  pointTabAt({ id: save.id, isOwn: true });
  localStorage.setItem(POINTER, save.id);
  if (isNew) for (const { id } of (await listSaves()).slice(KEPT_SAVES)) await removeSave(id);
}

export interface FoundSave {
  save: Save;
  isOwn: boolean;
}

/** This tab's save, or else the newest. */
export async function saveToRestore(): Promise<FoundSave | undefined> {
  const tab: TabPointer | null = JSON.parse(sessionStorage.getItem(POINTER) ?? 'null');
  const save = await get<Save>(tab?.id ?? localStorage.getItem(POINTER) ?? '', store);
  if (!save) return undefined;
  // A duplicated tab inherits the session, so only a reload may carry on with the same save.
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const isOwn = Boolean(tab?.isOwn) && navigation?.type === 'reload';
  pointTabAt({ id: save.id, isOwn });
  return { save, isOwn };
}
