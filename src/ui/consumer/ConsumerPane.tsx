import { ArrowDownToLine } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { counted } from '../../sim/words';
import { useView } from '../lab';
import { setReading, topicOf, usePage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { Pane } from '../parts/Pane';
import { Segmented } from '../parts/Segmented';
import { Term } from '../parts/Term';
import { RecordList } from './RecordList';

const DeserializerPicker = lazy(() => import('../kafka/DeserializerPicker'));

const FORMATS = { text: 'Text', json: 'JSON', hex: 'Hex' };

function StartPosition() {
  const from = usePage((page) => page.reading.from);
  const kind = Array.isArray(from) ? 'end' : from === 0 ? 'start' : 'offset';
  function choose(chosen: string): void {
    const topic = topicOf(usePage.getState());
    const ends = useView.getState().partitions.flatMap((row) => (row.topic === topic ? row.hw : []));
    setReading({ from: chosen === 'end' ? ends : chosen === 'start' ? 0 : 1, firstRow: undefined });
  }
  return (
    <>
      <select
        className="quiet"
        aria-label="Start position"
        value={kind}
        onChange={({ target }) => choose(target.value)}
      >
        <option value="start">from start</option>
        <option value="end">from now</option>
        <option value="offset">from offset</option>
      </select>
      {kind === 'offset' && (
        <input
          className="mono offset"
          type="number"
          min={1}
          aria-label="Start offset"
          defaultValue={from as number}
          onChange={({ target }) =>
            target.valueAsNumber >= 1 && setReading({ from: Math.floor(target.valueAsNumber), firstRow: 0 })
          }
        />
      )}
    </>
  );
}

export function ConsumerPane() {
  const { partition, format, firstRow, committedOnly } = usePage((page) => page.reading);
  const partitionCount = useView(({ flow }) => flow?.partitionCount ?? 0);
  const offersIsolation = useView(({ flow, cluster }) => cluster.system === 'fluvio' && (flow?.replicaCount ?? 1) > 1);
  const total = useView(({ consumer }) => consumer.total);
  const isKafka = usePage((page) => page.system === 'kafka');
  const isFollowing = firstRow === undefined;
  const tools = (
    <>
      <select
        className="quiet"
        aria-label="Partition to read"
        value={partition ?? ''}
        onChange={({ target }) =>
          setReading({ partition: target.value === '' ? undefined : Number(target.value), firstRow: undefined })
        }
      >
        <option value="">all partitions</option>
        {[...Array(partitionCount).keys()].map((index) => (
          <option key={index} value={index}>
            partition {index}
          </option>
        ))}
      </select>
      <StartPosition />
    </>
  );
  return (
    <Pane name="consumer" title="Consumer" tools={tools}>
      <RecordList />
      {offersIsolation && (
        <label className="check">
          <input
            type="checkbox"
            checked={committedOnly}
            onChange={({ target }) => setReading({ committedOnly: target.checked })}
          />
          <span>
            Read only up to <Term name="HW" /> (read_committed)
          </span>
        </label>
      )}
      <Suspense>{isKafka && <DeserializerPicker />}</Suspense>
      <footer>
        <Segmented
          label="Show values as"
          choices={['text', 'json', 'hex']}
          names={FORMATS}
          value={format}
          onChange={(chosen) => setReading({ format: chosen })}
        />
        <span className="hint">{counted(total, 'record')}</span>
        <IconButton
          icon={ArrowDownToLine}
          label="Follow new records"
          aria-pressed={isFollowing}
          onClick={() => setReading({ firstRow: isFollowing ? useView.getState().consumer.firstRow : undefined })}
        />
      </footer>
    </Pane>
  );
}
