import { create } from 'zustand';
import { PARAMETERS } from '../page-state';

export type Theme = 'light' | 'dark';

const preference = matchMedia('(prefers-color-scheme: dark)');
const preferred = (): Theme => (preference.matches ? 'dark' : 'light');

export const useTheme = create(() => ({ theme: preferred() }));

export function setTheme(theme: Theme): void {
  document.documentElement.style.colorScheme = theme;
  useTheme.setState({ theme });
}

const asked = PARAMETERS.get('theme');
if (asked === 'light' || asked === 'dark') setTheme(asked);
else preference.addEventListener('change', () => setTheme(preferred()));
