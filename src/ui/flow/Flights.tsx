import type { FlightView, FlowView, Lane } from '../../engine/views/view';
import { useView } from '../lab';
import { cellLeft, type Geometry, laneMiddle, laneTop } from './geometry';
import { BatchCells } from './WaitingBatch';

const stillness = matchMedia('(prefers-reduced-motion: reduce)');
const SLOTS = 3;
/** How far a message gets before it is lost. */
const DROPPED_AT = 0.5;

const eased = (progress: number): number => progress * progress * (3 - 2 * progress);

/** A broker's end of a message is the end of its log. The producer's end is the open batch. */
function endpoint(broker: number | undefined, lane: Lane, geometry: Geometry): [number, number] {
  const top = laneTop(geometry, lane.partition);
  const row = lane.replicas.findIndex((replica) => replica.broker === broker);
  if (row < 0) return [geometry.batchLeft, top + laneMiddle(geometry)];
  return [cellLeft(geometry, lane.firstShown, lane.replicas[row]!.leo) - 3, top + (row + 0.5) * geometry.rowHeight];
}

function Flight({ flight, lane, geometry }: { flight: FlightView; lane: Lane; geometry: Geometry }) {
  const { kind, sentAt, arrivesAt, batch, records, isDropped } = flight;
  const elapsed = useView(({ clock }) => Math.min(1, (clock - sentAt) / (arrivesAt - sentAt)));
  const [fromX, fromY] = endpoint(flight.from, lane, geometry);
  const [toX, toY] = endpoint(flight.to, lane, geometry);
  // A still picture shows a message on its way, clear of the cells.
  const isStill = (useView(({ status }) => status.isPaused) && elapsed === 0) || stillness.matches;
  const restingX = geometry.batchLeft + (kind === 'request' ? 12 : geometry.batchWidth - 24);
  const resting = flight.from === undefined || flight.to === undefined ? (restingX - fromX) / (toX - fromX) : 0.45;
  const progress = isStill ? resting : Math.min(eased(elapsed), isDropped ? DROPPED_AT : 1);
  const place = `translate(${fromX + (toX - fromX) * progress} ${fromY + (toY - fromY) * progress})`;
  const isLost = isDropped && (isStill || progress >= DROPPED_AT - 0.06);
  const label = isLost
    ? 'lost'
    : batch
      ? batch.attempts > 1
        ? 'retry'
        : batch.reason
      : kind === 'answer'
        ? 'answer'
        : undefined;
  const cargoWidth = batch ? Math.min(batch.count, SLOTS) * 22 + (batch.count > SLOTS ? 18 : 4) : 0;
  return (
    <g className={`flight ${kind}`} data-lost={isLost || undefined} transform={place}>
      {label ? (
        <>
          <rect className="pill" y={-11} width={cargoWidth + label.length * 6.3 + 12} height={22} rx={6} />
          {batch && <BatchCells batch={batch} slots={SLOTS} />}
          <text className="label" x={cargoWidth + 5} y={3.5}>
            {label}
          </text>
        </>
      ) : records > 0 ? (
        <rect className="cargo" x={3} y={-6} width={16} height={12} rx={3} />
      ) : (
        <circle cx={4} r={3} />
      )}
    </g>
  );
}

export function Flights({ flow: { flights, lanes }, geometry }: { flow: FlowView; geometry: Geometry }) {
  return flights.map((flight) => (
    <Flight
      key={flight.id}
      flight={flight}
      lane={lanes.find(({ partition }) => partition === flight.partition)!}
      geometry={geometry}
    />
  ));
}
