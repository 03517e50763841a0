import { ACCOUNT_LINES } from '../../fluvio/account-lines';
import { JSON_LINES } from '../../fluvio/samples';
import { editRecords, fillRecords } from '../document/changes';
import type { Records } from '../document/document';
import { apply, ask } from '../lab';
import { closeDialog } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { attach } from './attach';

const typed = (records: Partial<Records> & { text: string }) => () =>
  apply(fillRecords({ ...records, text: records.text.trimEnd() }));

const FULL_RECORDS = [
  { key: 'alice', value: 'signed up', headers: [['source', 'web']] },
  { key: 'bob', value: 'signed up', partition: 0 },
  { key: 'alice', value: null },
];

async function attachLargeFile(): Promise<void> {
  const name = 'large-data-file.txt';
  const bytes = await ask('file', name);
  await attach(new File([bytes as BlobPart], name), [editRecords({ shape: 'raw', keyMode: 'none' })]);
}

const SAMPLES: [title: string, what: string, use: () => unknown][] = [
  [
    'Three users',
    'Ten keyed lines. Each user stays in order, in one partition.',
    typed({ text: ACCOUNT_LINES, keyMode: 'separator' }),
  ],
  [
    'No keys',
    'The same lines whole. Fluvio deals them out, and Kafka sticks to one partition.',
    typed({ text: ACCOUNT_LINES, keyMode: 'none' }),
  ],
  [
    'JSON events',
    'Seven similar lines, for comparing codecs on a topic of one partition.',
    typed({ text: JSON_LINES, keyMode: 'none' }),
  ],
  [
    'Four colours',
    'Four keys need not fill four partitions.',
    typed({ text: 'red:1\ngreen:2\nblue:3\namber:4', keyMode: 'separator' }),
  ],
  [
    'Look-alike keys',
    'A space or a pair of quotes makes another key.',
    typed({ text: 'cart-7:plain\ncart-7 :space\n"cart-7":quoted', keyMode: 'separator' }),
  ],
  [
    'Headers and a tombstone',
    'For Kafka: records as JSON, with a header, a chosen partition and a null value.',
    typed({ text: FULL_RECORDS.map((record) => JSON.stringify(record)).join('\n'), keyMode: 'none', shape: 'json' }),
  ],
  ['One large record', '500,000 bytes sent raw, for trying the size limits.', attachLargeFile],
];

export default function SamplesDialog() {
  return (
    <Dialog title="Samples">
      <div className="choices">
        {SAMPLES.map(([title, what, use]) => (
          <button
            key={title}
            type="button"
            onClick={() => {
              use();
              closeDialog();
            }}
          >
            <strong>{title}</strong>
            <span className="hint">{what}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
