// Lays out a bar chart as SVG shapes. The page draws these very shapes, and a report writes them out.
import type { BarChart } from './blocks';

export interface Shape {
  tag: 'rect' | 'line' | 'text';
  kind: 'bar' | 'marked' | 'axis' | 'level' | 'label' | 'value';
  attributes: Record<string, number | string>;
  /** The words of a text, or the tooltip of a bar. */
  text?: string;
}

export const CHART_HEIGHT = 168;
const MARGIN = { top: 18, bottom: 20 };
const CHARACTER_WIDTH = 6.8;
const ROW_HEIGHT = 20;
const LINE_HEIGHT = 14;
const TOP_LINE = 11;

const widthOf = (text: string): number => CHARACTER_WIDTH * text.length;
const widest = (texts: string[]): number => Math.max(0, ...texts.map(widthOf));

const text = (kind: Shape['kind'], words: string, x: number, y: number, textAnchor = 'middle'): Shape => ({
  tag: 'text',
  kind,
  text: words,
  attributes: { x, y, textAnchor },
});

/** The middle of a text's baseline, and its width. */
interface Caption {
  x: number;
  y: number;
  width: number;
}

/** Moves a value that would run into the one before it: a line higher if there is room, or else beside or under it. */
function clearOf(previous: Caption, wish: Caption, chartWidth: number): Caption {
  const besideX = previous.x + (previous.width + wish.width) / 2 + 4;
  if (wish.x >= besideX || Math.abs(wish.y - previous.y) >= LINE_HEIGHT) return wish;
  if (previous.y - LINE_HEIGHT >= TOP_LINE) return { ...wish, y: previous.y - LINE_HEIGHT };
  return besideX + wish.width / 2 <= chartWidth ? { ...wish, x: besideX } : { ...wish, y: previous.y + LINE_HEIGHT };
}

export function uprightBars({ bars, levels = [], top: given }: BarChart, width: number): Shape[] {
  const plotWidth = width - (levels.length > 0 ? widest(levels.map((level) => level.text)) + 8 : 0);
  const slot = plotWidth / bars.length;
  const top = Math.max(given ?? 0, ...bars.map(({ value }) => value), ...levels.map(({ value }) => value)) || 1;
  const floor = CHART_HEIGHT - MARGIN.bottom;
  const yOf = (value: number): number => floor - (value / top) * (floor - MARGIN.top);
  const inside = (middle: number, words: string): number =>
    Math.min(Math.max(middle, widthOf(words) / 2), width - widthOf(words) / 2);
  const least = Math.ceil((widest(bars.map(({ label }) => label)) + 12) / slot);
  const labelEvery = [1, 2, 4, 5, 10, 20, 25, 50, 100, 200].find((step) => step >= least) ?? least;
  const hasRoom = widest(bars.map((bar) => bar.text)) + 4 <= slot;
  const barWidth = Math.min(56, slot * 0.78);
  const across = (kind: Shape['kind'], y: number): Shape => ({
    tag: 'line',
    kind,
    attributes: { x2: plotWidth, y1: y, y2: y },
  });
  const rectangles: Shape[] = [];
  const texts: Shape[] = [];
  let previous: Caption | undefined;
  for (const [index, { label, value, text: words, isMarked }] of bars.entries()) {
    const middle = (index + 0.5) * slot;
    const box = {
      x: middle - barWidth / 2,
      y: yOf(value),
      width: barWidth,
      height: floor - yOf(value),
      rx: slot > 8 ? 2 : 0,
    };
    rectangles.push({ tag: 'rect', kind: isMarked ? 'marked' : 'bar', attributes: box, text: `${label}: ${words}` });
    if ((Number(label) || index) % labelEvery === 0)
      texts.push(text('label', label, inside(middle, label), CHART_HEIGHT - 5));
    if (!hasRoom && !isMarked) continue;
    const x = inside(middle, words);
    // A caption that is wider than its bar stands above the neighbours that it spans too.
    const spanned = bars.filter((_, other) => Math.abs((other + 0.5) * slot - x) < (widthOf(words) + barWidth) / 2);
    const highest = Math.max(value, ...spanned.map((bar) => bar.value));
    const wish = { x, y: Math.max(TOP_LINE, yOf(highest) - 5), width: widthOf(words) };
    previous = previous ? clearOf(previous, wish, width) : wish;
    texts.push(text(isMarked ? 'value' : 'label', words, previous.x, previous.y));
  }
  let lastY = -Infinity;
  for (const { value, text: words } of levels.toSorted((a, b) => b.value - a.value)) {
    lastY = Math.max(yOf(value) + 4, lastY + 13);
    texts.push(text('label', words, plotWidth + 6, lastY, 'start'));
  }
  return [...rectangles, ...levels.map(({ value }) => across('level', yOf(value))), across('axis', floor), ...texts];
}

export const sidewaysHeight = ({ bars }: BarChart): number => ROW_HEIGHT * bars.length;

export function sidewaysBars({ bars }: BarChart, width: number): Shape[] {
  const left = widest(bars.map(({ label }) => label)) + 8;
  const room = width - left - widest(bars.map((bar) => bar.text)) - 8;
  const top = Math.max(...bars.map(({ value }) => value)) || 1;
  return bars.flatMap(({ label, value, text: words, isMarked }, index): Shape[] => {
    const box = { x: left, y: index * ROW_HEIGHT + 4, width: (room * value) / top, height: ROW_HEIGHT - 8, rx: 2 };
    return [
      text('label', label, left - 8, box.y + 10, 'end'),
      { tag: 'rect', kind: isMarked ? 'marked' : 'bar', attributes: box },
      text(isMarked ? 'value' : 'label', words, left + box.width + 6, box.y + 10, 'start'),
    ];
  });
}
