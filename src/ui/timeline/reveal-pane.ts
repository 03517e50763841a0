import type { PaneName } from '../document/document';

/** Scrolls to a pane as soon as its code has drawn it, because on a small screen it opens below everything else. */
export function revealPane(name: PaneName): void {
  const observer = new MutationObserver(reveal);
  function reveal(): void {
    const pane = document.querySelector(`.pane.${name}:not([hidden])`);
    if (!pane) return;
    observer.disconnect();
    pane.scrollIntoView({ block: 'nearest' });
    // On a touch screen the keyboard would open too, and hide the pane.
    if (name === 'terminal' && matchMedia('(pointer: fine)').matches)
      pane.querySelector('textarea')?.focus({ preventScroll: true });
  }
  observer.observe(document.querySelector('.panes')!, { childList: true });
  reveal();
}
