import { useViewport } from '../parts/use-viewport';
import './charts.css';

export interface Bar {
  label: string;
  value: number;
  /** The value in words. */
  text: string;
  isMarked?: boolean;
}

const HEIGHT = 132;
const MARGIN = { top: 16, bottom: 18 };
const CHARACTER_WIDTH = 6.5;

/** `level` draws a dashed line across, such as the mean. */
export function Bars({ label, bars, level }: { label: string; bars: Bar[]; level?: number }) {
  const { viewport, attach } = useViewport<HTMLDivElement>();
  const slot = viewport.width / bars.length;
  const top = Math.max(...bars.map(({ value }) => value)) || 1;
  const floor = HEIGHT - MARGIN.bottom;
  const yOf = (value: number): number => floor - (value / top) * (floor - MARGIN.top);
  const widest = (texts: string[]): number => CHARACTER_WIDTH * Math.max(...texts.map(({ length }) => length)) + 4;
  const labelEvery = Math.ceil(widest(bars.map((bar) => bar.label)) / slot);
  const hasRoom = widest(bars.map(({ text }) => text)) <= slot;
  const summary = bars.slice(0, 50).map((bar) => `${bar.label}: ${bar.text}`);
  const width = Math.min(56, slot * 0.78);
  return (
    <div ref={attach} className="chart">
      <svg role="img" aria-label={`${label}. ${summary.join('; ')}`} height={HEIGHT}>
        {level !== undefined && level > 0 && <line className="level" x2="100%" y1={yOf(level)} y2={yOf(level)} />}
        {slot > 0 &&
          bars.map(({ label: name, value, text, isMarked }, index) => {
            const middle = (index + 0.5) * slot;
            const inset = (CHARACTER_WIDTH * text.length) / 2;
            return (
              <g key={name} className={isMarked ? 'bar marked' : 'bar'}>
                <title>{`${name}: ${text}`}</title>
                <rect
                  x={middle - width / 2}
                  width={width}
                  y={yOf(value)}
                  height={floor - yOf(value)}
                  rx={slot > 8 ? 2 : 0}
                />
                {(hasRoom || isMarked) && (
                  <text x={Math.min(Math.max(middle, inset), viewport.width - inset)} y={yOf(value) - 4}>
                    {text}
                  </text>
                )}
                {index % labelEvery === 0 && (
                  <text x={middle} y={HEIGHT - 4}>
                    {name}
                  </text>
                )}
              </g>
            );
          })}
        <line className="axis" x2="100%" y1={floor} y2={floor} />
      </svg>
    </div>
  );
}
