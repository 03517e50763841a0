// An embed saves no work, but a presenter's place in the script must survive a reload of the deck.
import type { Step } from '../../engine/scenario';
import { ifAllowed } from '../keep/pointers';
import type { Opening } from '../keep/visit';

const KEY = `partition-lab:clicks:${location.href}`;

const isClick = ({ kind }: Step): boolean => kind === 'next';

export const saveClicks = (steps: readonly Step[]): void =>
  ifAllowed(() => sessionStorage.setItem(KEY, JSON.stringify(steps.filter(isClick).map(({ at }) => at))));

export function withSavedClicks({ scenario: { seed, steps }, page }: Opening): Opening | undefined {
  const times: number[] = JSON.parse(ifAllowed(() => sessionStorage.getItem(KEY)) ?? '[]');
  const clicks = times.slice(steps.filter(isClick).length).map((at): Step => ({ at, kind: 'next' }));
  return clicks.length > 0 ? { scenario: { seed, steps: [...steps, ...clicks] }, page } : undefined;
}
