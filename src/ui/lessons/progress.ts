import { create } from 'zustand';
import { ifAllowed } from '../keep/pointers';

const STORAGE_KEY = 'partition-lab:lessons';

const recall = (): string[] | undefined => ifAllowed(() => localStorage.getItem(STORAGE_KEY))?.split(' ');

/** The ids of the lessons whose challenge was met. Undefined for someone who has never looked at a lesson. */
export const useProgress = create<{ solved?: string[] }>(() => ({ solved: recall() }));

export function remember(...ids: string[]): void {
  // Another tab may have added to what is stored.
  const solved = [...new Set([...(recall() ?? []), ...(useProgress.getState().solved ?? []), ...ids])];
  useProgress.setState({ solved });
  ifAllowed(() => localStorage.setItem(STORAGE_KEY, solved.join(' ')));
}
