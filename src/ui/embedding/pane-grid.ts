// Arranges the panes that a lesson's step, an embed or a presenter has chosen, in the room that is left for them.
import { total } from '../../sim/total';
import type { PaneName } from '../document/document';

/** Below these widths, in pixels, the picture would be too narrow beside the producer, or beside a column of readers. */
const WIDTH_FOR_PRODUCER = 590;
const WIDTH_FOR_READERS = 940;
/** The least width of a pane that shares a row with others. */
const SHARED_WIDTH = 240;

const READERS: readonly PaneName[] = ['consumer', 'details'];

/** Each pane's least height in pixels, and its share of the height that is left. */
const HEIGHTS: Partial<Record<PaneName, { least: number; share: number }>> = {
  flow: { least: 306, share: 8 },
  producer: { least: 340, share: 6 },
  terminal: { least: 100, share: 3.5 },
};
const OTHER_HEIGHT = { least: 130, share: 4.5 };

/** A narrow terminal wraps most lines, so it takes the height that a picture of one or two logs does not need. */
const HEIGHTS_FOR_TERMINAL: typeof HEIGHTS = {
  flow: { least: 240, share: 8 },
  terminal: { least: 100, share: 8 },
};

/** A row has this many cells, so that one, two or three panes can share it evenly. */
const CELLS = 6;

function inRows(panes: PaneName[], width: number): PaneName[][] {
  const perRow = Math.max(1, Math.min(3, Math.floor(width / SHARED_WIDTH)));
  // The table needs more width than the others, and the producer more height.
  const isAlone = (name: PaneName): boolean =>
    name === 'flow' || name === 'producer' || (name === 'partitions' && width < 4 * SHARED_WIDTH);
  const sharing = panes.filter((name) => !isAlone(name));
  const alone = panes.filter(isAlone).sort((a, b) => Number(b === 'flow') - Number(a === 'flow'));
  const shared = Array.from({ length: Math.ceil(sharing.length / perRow) }, (_, row) =>
    sharing.slice(row * perRow, (row + 1) * perRow),
  );
  return [...alone.map((name) => [name]), ...shared];
}

function placesOf(panes: readonly PaneName[], width: number) {
  const hasLeft = panes.includes('producer') && panes.length > 1 && width >= WIDTH_FOR_PRODUCER;
  const leftWidth = hasLeft ? Math.min(316, Math.max(256, Math.round(width * 0.33))) : 0;
  const hasRight = panes.includes('flow') && width - leftWidth >= WIDTH_FOR_READERS;
  const right = panes.filter((name) => hasRight && READERS.includes(name));
  const middle = panes.filter((name) => !right.includes(name) && !(hasLeft && name === 'producer'));
  const rows = inRows(middle, width - leftWidth - (right.length > 0 ? 320 : 0));
  return { hasLeft, leftWidth, right, rows };
}

const heightOf = ([first]: PaneName[]) => HEIGHTS[first!] ?? OTHER_HEIGHT;

/** Where nobody has chosen the panes, these give way in this order, so that the rest need no scrolling. */
const DISPENSABLE: readonly PaneName[] = ['partitions', 'consumer'];

export function panesThatFit(panes: readonly PaneName[], width: number, height: number): readonly PaneName[] {
  const spare = DISPENSABLE.find((name) => panes.includes(name));
  if (!spare || total(placesOf(panes, width).rows, (row) => heightOf(row).least) <= height) return panes;
  return panesThatFit(
    panes.filter((name) => name !== spare),
    width,
    height,
  );
}

/** A value for `grid-template`. With `fitsContents`, each row is as tall as its panes need. */
export function gridTemplateOf(
  panes: readonly PaneName[],
  width: number,
  fitsContents: boolean,
  isPictureSmall: boolean,
): string {
  const { hasLeft, leftWidth, right, rows } = placesOf(panes, width);
  const favoursTerminal = isPictureSmall && width < 2 * SHARED_WIDTH && panes.includes('terminal');
  // Each row is cut in two, so that two readers can share the height beside any number of rows.
  const halves = rows.flatMap((row) => [row, row]);
  const lines = halves.map((row, index) => {
    const cells = Array.from({ length: CELLS }, (_, cell) => row[Math.floor((cell * row.length) / CELLS)]);
    const reader = right[Math.floor((index * right.length) / halves.length)];
    const { least, share } = (favoursTerminal && HEIGHTS_FOR_TERMINAL[row[0]!]) || heightOf(row);
    const areas = [hasLeft && 'producer', ...cells, reader].filter(Boolean).join(' ');
    return `"${areas}" ${fitsContents ? 'auto' : `minmax(${least / 2}px, ${share}fr)`}`;
  });
  const widths = [hasLeft && `${leftWidth}px`, ...Array(CELLS).fill('minmax(0, 1fr)'), right.length > 0 && '320px'];
  return `${lines.join(' ')} / ${widths.filter(Boolean).join(' ')}`;
}
