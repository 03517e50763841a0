import { useViewport } from '../parts/use-viewport';
import { roundTop, shortNumber } from './scale';
import './charts.css';

interface Line {
  name: string;
  /** One for each of the chart's steps. Null leaves a gap. */
  values: (number | null)[];
}

interface Props {
  label: string;
  /** What each place along the bottom is called. */
  steps: string[];
  lines: Line[];
  height: number;
  /** Draws a dashed line across, such as a limit. */
  level?: number;
}

const MARGIN = { left: 36, right: 8, top: 7, bottom: 18 };
const CHARACTER_WIDTH = 6.4;
const MAX_MARKED_STEPS = 16;

/** A line is known by its marker as well as by its colour. */
const MARKERS = [
  'm-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  'm-3-3h6v6h-6z',
  'm0-4 4 7h-8z',
  'm0-4 4 4-4 4-4-4z',
  'm0 4 4-7h-8z',
  'm-4-1h3v-3h2v3h3v2h-3v3h-2v-3h-3z',
  'm-3-4 7 4-7 4z',
];

const markerOf = (index: number): string => MARKERS[index % MARKERS.length]!;
const classOf = (index: number): string => `series key-${index % MARKERS.length}`;

export function Legend({ names }: { names: string[] }) {
  return (
    <ul className="legend">
      {names.map((name, index) => (
        <li key={name}>
          <svg width={10} height={10} aria-hidden className={classOf(index)}>
            <path d={`M5 5${markerOf(index)}`} />
          </svg>
          {name}
        </li>
      ))}
    </ul>
  );
}

export function Lines({ label, steps, lines, height, level }: Props) {
  const { viewport, attach } = useViewport<HTMLDivElement>();
  const slot = (viewport.width - MARGIN.left - MARGIN.right) / steps.length;
  const top = roundTop(Math.max(0, ...lines.flatMap(({ values }) => values.map((value) => value ?? 0))));
  const floor = height - MARGIN.bottom;
  const xOf = (step: number): number => MARGIN.left + (step + 0.5) * slot;
  const yOf = (value: number): number => floor - (value / top) * (floor - MARGIN.top);
  const labelWidth = CHARACTER_WIDTH * Math.max(...steps.map(({ length }) => length)) + 4;
  const labelEvery = Math.ceil(labelWidth / slot);
  return (
    <div ref={attach} className="chart">
      <svg role="img" aria-label={label} height={height}>
        {(height > 100 ? [0, top / 2, top] : [0, top]).map((value) => (
          <g key={value}>
            <line
              className={value === 0 ? 'axis' : 'grid'}
              x1={MARGIN.left}
              x2="100%"
              y1={yOf(value)}
              y2={yOf(value)}
            />
            <text className="tick" x={MARGIN.left - 5} y={yOf(value) + 3.5}>
              {shortNumber(value)}
            </text>
          </g>
        ))}
        {level !== undefined && level <= top && (
          <line className="level" x1={MARGIN.left} x2="100%" y1={yOf(level)} y2={yOf(level)} />
        )}
        {slot > 0 &&
          steps.map(
            (name, step) =>
              step % labelEvery === 0 &&
              xOf(step) + labelWidth / 2 - 4 < viewport.width && (
                <text key={step} x={xOf(step)} y={height - 4}>
                  {name}
                </text>
              ),
          )}
        {slot > 0 &&
          lines.map(({ name, values }, index) => {
            const isGap = (step: number): boolean => (values[step] ?? null) === null;
            const points = values.flatMap((value, step) =>
              value === null ? [] : { step, value, at: `${xOf(step)} ${yOf(value)}` },
            );
            const isMarked = (step: number): boolean =>
              steps.length <= MAX_MARKED_STEPS || (isGap(step + 1) && (isGap(step - 1) || step === values.length - 1));
            return (
              <g key={name} className={classOf(index)}>
                <path
                  className="stroke"
                  d={points.map(({ step, at }) => `${isGap(step - 1) ? 'M' : 'L'}${at}`).join('')}
                />
                {points
                  .filter(({ step }) => isMarked(step))
                  .map(({ step, value, at }) => (
                    <path key={step} d={`M${at}${markerOf(index)}`}>
                      <title>{`${name}, ${steps[step]}: ${shortNumber(value)}`}</title>
                    </path>
                  ))}
              </g>
            );
          })}
      </svg>
    </div>
  );
}
