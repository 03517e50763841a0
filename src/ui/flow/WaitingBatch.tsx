import type { CSSProperties } from 'react';
import type { BatchView, Lane } from '../../engine/views/view';
import { useView } from '../lab';
import { type Geometry, laneMiddle } from './geometry';
import { KeyCell } from './KeyCell';

const ARC_RADIUS = 6.5;
const PITCH = 22;

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });

/** A batch's first records, and the count of the rest if `slots` cannot hold them all. */
export function BatchCells({
  batch,
  slots,
  entry,
}: {
  batch: BatchView;
  slots: number;
  entry?: (index: number) => CSSProperties;
}) {
  const room = Math.min(slots, batch.keys.length);
  const shown = batch.keys.slice(0, batch.count > room ? Math.max(1, Math.min(room, slots - 1)) : room);
  return (
    <>
      {shown.map((tag, index) => (
        <KeyCell
          key={index}
          tag={tag}
          x={3 + index * PITCH}
          y={0}
          width={PITCH - 2}
          height={18}
          className={entry && 'joining'}
          style={entry?.(index)}
        />
      ))}
      {batch.count > shown.length && slots > 1 && (
        <text className="more" x={4 + shown.length * PITCH} y={3.5}>
          +{compact.format(batch.count - shown.length)}
        </text>
      )}
    </>
  );
}

function LingerArc({ batch: { openedAt, lingerEndsAt }, x }: { batch: BatchView; x: number }) {
  const left = useView(({ clock }) => Math.max(0, (lingerEndsAt - clock) / Math.max(1, lingerEndsAt - openedAt)));
  return (
    <g className="linger" transform={`translate(${x} 0) rotate(-90)`}>
      <circle r={ARC_RADIUS} />
      <circle className="left" r={ARC_RADIUS} pathLength={1} strokeDasharray={`${left} 1`} />
    </g>
  );
}

/** `sourceY` is where the partitioner is, from the top of the lane. */
export function WaitingBatch({ lane, geometry, sourceY }: { lane: Lane; geometry: Geometry; sourceY: number }) {
  const { batchLeft, batchWidth, laneLeft, partitionerRight, rowsHeight, isNarrow } = geometry;
  const { waiting, queued, unanswered } = lane;
  const middle = laneMiddle(geometry);
  const height = Math.min(34, rowsHeight);
  const entry = (index: number) =>
    ({
      '--from': `${partitionerRight / 2 - batchLeft - index * PITCH}px ${sourceY - middle}px`,
      animationDelay: `${index * 50}ms`,
    }) as CSSProperties;
  const remarks = [
    waiting && waiting.attempts > 0 && `retry ${waiting.attempts}`,
    queued > 0 && `${queued} more queued`,
    unanswered > 0 && queued === 0 && `${compact.format(unanswered)} unanswered`,
  ];
  return (
    <g className="batch" data-waiting={waiting ? true : undefined} transform={`translate(${batchLeft} ${middle})`}>
      <path className="wire" d={`M${batchWidth} 0H${laneLeft - batchLeft - 4}`} />
      <rect className="box" y={-height / 2} width={batchWidth} height={height} rx={6} />
      {waiting && (
        <g key={waiting.id}>
          <title>{`${waiting.count} waiting; ${Math.round(100 * waiting.fill)}% of the batch size`}</title>
          <rect
            className="fill"
            y={-height / 2}
            width={Math.max(2, batchWidth * waiting.fill)}
            height={height}
            rx={6}
          />
          <BatchCells batch={waiting} slots={Math.floor((batchWidth - 26) / PITCH)} entry={entry} />
          {waiting.isOpen && <LingerArc batch={waiting} x={batchWidth - 13} />}
        </g>
      )}
      {!isNarrow && (
        <text className="ruler start" y={height / 2 + 11}>
          {remarks.filter(Boolean).join(' · ')}
        </text>
      )}
    </g>
  );
}
