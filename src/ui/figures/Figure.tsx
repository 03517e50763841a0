import { type CSSProperties, useState } from 'react';
import type { Film } from '../../features/figures/film';
import { Field, Knob } from './Controls';
import { Progress } from './Progress';
import { altTextOf, type Drawings, hasCourse, resultTimeOf, Stage, stillIndexOf } from './Stage';
import { useProjector } from './use-projector';

export interface FigureProps {
  film: Film;
  drawings: Drawings;
  start: number;
  /** The width of the whole figure. */
  width: number;
  isNarrow: boolean;
  isInView: boolean;
  /** The address of the full page. */
  site: string;
  /** Says why the text in the field could not be run. */
  complaint?: string;
  onFieldFocus(): void;
  onType(input: string, text: string): void;
}

const SIDE_PADDING = { wide: 21, narrow: 13 };
const STAGE_HEIGHT = { wide: 216, narrow: 272 };

export function Figure(props: FigureProps) {
  const { film, drawings, start, width, isNarrow, isInView, site, complaint, onFieldFocus, onType } = props;
  const [position, setPosition] = useState(start);
  const [isPaused, setPaused] = useState(() => matchMedia('(prefers-reduced-motion: reduce)').matches);
  const { take, frames, frame, index, loop, isCut } = useProjector(film, position, isPaused, isInView);
  const layout = isNarrow ? 'narrow' : 'wide';
  const size = { width: width - 2 * SIDE_PADDING[layout], height: STAGE_HEIGHT[layout] };
  const { field, knob, system, drawing } = film;
  const { large, rest, isTrouble } = take.result;
  const time = complaint ? undefined : resultTimeOf(film, take, position);
  // A story's result stays grey until the picture has caught up with it.
  const isAhead = time && !film.isPaced && index < stillIndexOf(film, take, frames);
  return (
    <>
      <svg
        // A new element fades in at the start of each loop. Keys glide back instead, and bytes have no start.
        key={drawing === 'keys' || drawing === 'bytes' ? layout : `${layout} ${loop}`}
        className="drawing"
        data-resting={isPaused || !isInView || undefined}
        role="img"
        aria-label={altTextOf(film, take, position)}
        {...size}
      >
        <Stage {...{ drawings, film, take, frames, frame, index, isNarrow, isCut, ...size }} />
      </svg>
      <div className="controls">
        {field && <Field field={field} onFocus={onFieldFocus} onType={(text) => onType(field.input, text)} />}
        {knob && <Knob knob={knob} position={position} onTurn={setPosition} />}
      </div>
      <p
        className="result"
        role="status"
        data-trouble={isTrouble || complaint ? '' : undefined}
        data-ahead={isAhead || undefined}
      >
        <b data-time={time} style={{ '--characters': large.length } as CSSProperties}>
          {complaint ? 'No result' : large}
        </b>{' '}
        <span>{complaint ?? rest}</span>
      </p>
      <div className="foot">
        <button type="button" onClick={() => setPaused(!isPaused)}>
          <svg width={10} height={10} aria-hidden="true">
            <path d={isPaused ? 'M1 0l9 5l-9 5z' : 'M1 0h3v10h-3zm5 0h3v10h-3z'} />
          </svg>
          {isPaused ? 'Play' : 'Pause'}
        </button>
        {hasCourse(film) && <Progress frames={frames} index={index} />}
        <a
          href={`${site}?system=${system}#${new URLSearchParams({ script: take.script, at: `${Math.floor(take.startMs)}` })}&panel&end`}
          target="_blank"
          rel="noopener"
        >
          Open in Partition Lab
        </a>
      </div>
    </>
  );
}
