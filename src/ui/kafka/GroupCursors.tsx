import type { Lane } from '../../engine/views/view';
import { cellLeft, type Geometry } from '../flow/geometry';
import { useView } from '../lab';
import './kafka.css';

const NAME_CHARACTERS = 6;

/** Where each group will read next in one partition, and who reads for it. */
export default function GroupCursors({ lane, geometry }: { lane: Lane; geometry: Geometry }) {
  const groups = useView((view) => view.groups);
  const top = lane.replicas.length * geometry.rowHeight;
  const takenUpTo = new Map<number, number>();
  return groups.map(({ name, members, cursors }) => {
    const { position, committed } = cursors[lane.partition] ?? {};
    const offset = position ?? committed;
    if (offset === undefined) return null;
    const owner = members.find(({ partitions }) => partitions.includes(lane.partition));
    const label = `${offset < lane.firstShown ? `◂${offset} ` : ''}${(owner?.name ?? name).slice(0, NAME_CHARACTERS)}`;
    const width = label.length * 6 + 6;
    const x = cellLeft(geometry, lane.firstShown, offset);
    const shift = takenUpTo.get(x) ?? 0;
    takenUpTo.set(x, shift + width + 2);
    return (
      <g key={name} className="cursor" data-owned={owner ? true : undefined} transform={`translate(${x} ${top})`}>
        <title>{`${name} reads offset ${offset} next, and has committed ${committed ?? 'nothing'}`}</title>
        <path d="M0 -5l4 6h-4z" />
        <rect x={shift} width={width} height={12} rx={2} />
        <text x={shift + 3} y={9.5}>
          {label}
        </text>
      </g>
    );
  });
}
