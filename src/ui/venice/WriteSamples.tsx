import { MEMBER_WRITES } from '../../venice/sample-writes';
import { fillRecords } from '../document/changes';
import { apply } from '../lab';
import { closeDialog } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { showKey } from './state';

const linesOf = (key: string, writes: object[]): string =>
  writes.map((write) => JSON.stringify({ key, ...write }).replace(/[:,]/g, '$& ')).join('\n');

const update = (timestamp: number, value: object): object => ({ operation: 'update', timestamp, value });

const SAMPLES = [
  {
    title: 'Put, update and delete',
    about: 'Two members, with no timestamps.',
    key: 'alice',
    text: MEMBER_WRITES.trimEnd(),
  },
  {
    title: 'Late writes',
    about: 'One loses, and one applies only to the older field.',
    key: 'bob',
    text: linesOf('bob', [
      { timestamp: 200, value: { company: 'Acme', number: 1 } },
      { timestamp: 100, value: { company: 'Initech', number: 2 } },
      update(400, { number: 3 }),
      update(300, { company: 'Globex', number: 4 }),
    ]),
  },
  {
    title: 'Lists and maps',
    about: 'Each element keeps a timestamp, and a removal wins a tie.',
    key: 'dana',
    text: linesOf('dana', [
      update(200, { skills: { $addToList: ['go', 'sql'] } }),
      update(200, { skills: { $removeFromList: ['go'] } }),
      update(100, { skills: { $addToList: ['go', 'zig'] } }),
      update(300, { scores: { $addToMap: { chess: 7 } } }),
    ]),
  },
  {
    title: 'A race',
    about: 'Twenty writes to one key, not awaited, for ten threads to swap.',
    key: 'erin',
    text: linesOf(
      'erin',
      Array.from({ length: 20 }, (_, at) => ({ value: { number: at + 1 } })),
    ),
    awaitEach: false,
  },
];

function choose({ key, text, awaitEach = true }: (typeof SAMPLES)[number]): void {
  apply(fillRecords({ text, awaitEach }));
  showKey(key);
  closeDialog();
}

export default function WriteSamples() {
  return (
    <Dialog title="Sample writes">
      <div className="choices">
        {SAMPLES.map((sample) => (
          <button key={sample.title} type="button" onClick={() => choose(sample)}>
            {sample.title}
            <span className="hint">{sample.about}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
