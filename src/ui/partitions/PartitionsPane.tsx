import {
  createColumnHelper,
  createSortedRowModel,
  rowSortingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { type ReactNode, useMemo } from 'react';
import type { SystemName } from '../../cluster/system-names';
import type { PartitionRow } from '../../engine/views/view';
import { compareText, withCommas } from '../../sim/words';
import { useView } from '../lab';
import { setReading, showTopic, topicOf, usePage } from '../page-state';
import { Pane } from '../parts/Pane';
import { Term } from '../parts/Term';
import { useViewport } from '../parts/use-viewport';

const ROW_HEIGHT = 22;
const SPARE_ROWS = 4;

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel() });
const helper = createColumnHelper<typeof features, PartitionRow>();

function column(name: keyof PartitionRow, header: ReactNode) {
  return helper.accessor(name, {
    header: () => header,
    sortFn: ({ original: a }, { original: b }) =>
      typeof a[name] === 'string'
        ? compareText(a[name], b[name] as string)
        : Number(a[name] ?? -1) - Number(b[name] ?? -1),
  });
}

const columnsOf = (system: SystemName) =>
  helper.columns([
    column('topic', 'TOPIC'),
    column('partition', 'PARTITION'),
    column('leader', 'LEADER'),
    column('replicas', 'REPLICAS'),
    system === 'fluvio' ? column('status', 'RESOLUTION') : column('inSync', <Term name="ISR" />),
    column('sizeBytes', 'SIZE'),
    column('hw', <Term name="HW" />),
    column('leo', <Term name="LEO" />),
  ]);

function cellOf(row: PartitionRow, name: keyof PartitionRow, largest: number): ReactNode {
  const value = row[name];
  if (name !== 'sizeBytes') return name === 'hw' || name === 'leo' ? withCommas(row[name]) : (value ?? 'none');
  return (
    <>
      <span className="size-bar" style={{ scale: `${row.sizeBytes / largest} 1` }} />
      <span className="size">{row.size}</span>
    </>
  );
}

export function PartitionsPane() {
  const rows = useView((view) => view.partitions);
  const system = useView((view) => view.cluster.system);
  const topic = usePage(topicOf);
  const lit = usePage(({ selection, reading }) => selection?.partition ?? reading.partition);
  const data = useMemo(
    () => rows.toSorted((a, b) => Number(b.topic === topic) - Number(a.topic === topic)),
    [rows, topic],
  );
  const table = useTable({ features, columns: useMemo(() => columnsOf(system), [system]), data });
  const { viewport, attach } = useViewport<HTMLDivElement>();
  const sorted = table.getRowModel().rows;
  const first = Math.max(0, Math.floor(viewport.top / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(sorted.length, first + Math.ceil(viewport.height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const largest = rows.reduce((most, { sizeBytes }) => Math.max(most, sizeBytes), 1);
  const { headers } = table.getHeaderGroups()[0]!;
  return (
    <Pane name="partitions" title="Partition table" heading={<h2>Partitions</h2>}>
      <div className="scroll" ref={attach}>
        <table aria-label="Partitions" aria-rowcount={sorted.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {headers.map((header) => {
                const order = header.column.getIsSorted();
                return (
                  <th key={header.id} className={header.id} aria-sort={order ? `${order}ending` : undefined}>
                    <button type="button" onClick={header.column.getToggleSortingHandler()}>
                      <table.FlexRender header={header} />
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody
            className="mono"
            style={
              { '--before': `${first * ROW_HEIGHT}px`, '--after': `${(sorted.length - end) * ROW_HEIGHT}px` } as object
            }
          >
            {sorted.slice(first, end).map(({ original: row }, index) => (
              <tr
                key={`${row.topic} ${row.partition}`}
                aria-rowindex={first + index + 2}
                data-selected={(row.topic === topic && row.partition === lit) || undefined}
                data-other={row.topic !== topic || undefined}
                onClick={() => {
                  showTopic(system, row.topic);
                  setReading({
                    partition: row.topic === topic && row.partition === lit ? undefined : row.partition,
                    firstRow: undefined,
                  });
                }}
              >
                {headers.map(({ id }) => (
                  <td key={id} className={id}>
                    {cellOf(row, id as keyof PartitionRow, largest)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Pane>
  );
}
