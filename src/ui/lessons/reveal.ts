const MARGIN = 8;

/** Scrolls the card or the panes, and never the page around them, to something that has just appeared. */
export function reveal(element: HTMLElement | null, scroller = '.lesson-body'): void {
  const body = element?.closest<HTMLElement>(scroller);
  if (!element || !body) return;
  const [inner, outer] = [element.getBoundingClientRect(), body.getBoundingClientRect()];
  // Presenting zooms the page. Rectangles are then zoomed, and scroll distances are not.
  const zoom = outer.height / body.offsetHeight;
  const [toTop, toBottom] = [inner.top - outer.top - MARGIN, inner.bottom - outer.bottom + MARGIN];
  body.scrollBy({ top: Math.min(toTop, Math.max(0, toBottom)) / zoom });
}
