import { lazy, Suspense, useState } from 'react';
import type { Preview } from '../../features/panel/preview';
import { counted, withCommas } from '../../sim/words';
import { act, send } from '../actions';
import { recordsOf, settingsOf } from '../document/document';
import { Lockable } from '../embedding/Lockable';
import { useDocument, useView } from '../lab';
import { ErrorText } from '../parts/ErrorText';
import { KeepSending } from './KeepSending';
import { useIsChangingSystem } from './SystemSettings';
import { useProducers } from './use-producers';

const TransactionControls = lazy(() => import('./TransactionControls'));

const TRANSACTIONAL_ID = 'transactional.id';

/** With more records than this under way in one instant, a send is worth cancelling. */
const LONG_SEND_RECORDS = 1000;

interface Props {
  preview: Preview | undefined;
  count: number;
  noun: string;
  /** For a producer that takes its records a few at a time, and that is closed instead of flushed. */
  online?: { isLongSend: boolean; shorten(error: string): string };
}

function Progress({ done, total }: { done: number; total: number }) {
  return (
    <span className="progress">
      <progress aria-label="Records sent" value={done} max={total} />
      {withCommas(done)} of {withCommas(total)}
    </span>
  );
}

/** Shows how far a Send has come, by the ledger's count since the click. */
function SendProgress({ before, total }: { before: number; total: number }) {
  const sent = useView(({ ledger }) => ledger?.sent ?? 0);
  return <Progress done={Math.max(0, Math.min(total, sent - before))} total={total} />;
}

/** Nothing but Send is ever in Send's row, so a second click there cannot end the producer. */
export function SendBar({ preview, count, noun, online }: Props) {
  const jobs = useProducers();
  const isChangingSystem = useIsChangingSystem();
  const isWorking = useView(({ status }) => status.isWorking);
  const isRaw = useDocument((document) => recordsOf(document).shape === 'raw');
  const givenId = useDocument((document) => settingsOf(document)[TRANSACTIONAL_ID]?.trim());
  const transactionalId = givenId || preview?.inEffect[TRANSACTIONAL_ID]?.inherited || '';
  const isTransacting = useView(({ flow }) =>
    flow?.producers.some(({ takesCalls, isClosed }) => takesCalls && !isClosed),
  );
  const isInternal = useView(
    ({ cluster, focus }) => cluster.topics.find(({ name }) => name === focus.topic)?.isInternal,
  );
  const hasTopics = useView(({ cluster }) => cluster.topics.length > 0);
  const [sentBefore, setSentBefore] = useState(0);
  // The switch stops the steady traffic, and the buttons deal with the other producers.
  const producers = jobs.filter(({ isRunning, steady }) => isRunning && !steady?.perSecond);
  const generated = producers.find(({ progress }) => progress)?.progress;
  const isLong = generated || (isWorking && producers.some(({ unanswered }) => unanswered > LONG_SEND_RECORDS));
  const stream = jobs.findLast(({ steady }) => steady);
  const complaint = preview?.errors.other ?? jobs.at(-1)?.complaints.at(-1) ?? stream?.steady?.whyStopped;
  const hasErrors = Object.keys(preview?.errors ?? {}).length > 0;
  const whyNot = isInternal
    ? 'Only Kafka writes here'
    : hasErrors
      ? 'The panel has an error.'
      : count === 0
        ? hasTopics
          ? `There are no ${noun}s.`
          : 'There is no topic.'
        : undefined;
  const ending = (kind: 'end' | 'kill', text: string, title: string) => (
    <button
      key={text}
      type="button"
      title={title}
      onClick={() => act(...producers.map(({ name }) => ({ kind, job: name })))}
    >
      {text}
    </button>
  );
  function endings() {
    // During a change of system, these would end the producers of the system that the user has just left.
    if (producers.length === 0 || isChangingSystem) return null;
    if (isLong || online?.isLongSend) return ending('kill', 'Cancel', 'Stop sending');
    if (online) return ending('end', 'Close producer', 'The next Send starts a new one');
    if (producers.every(({ unanswered }) => unanswered === 0)) return null;
    return [
      // Closing would also commit, which has a button of its own.
      !isTransacting && ending('end', 'Flush', 'Send what is waiting now, and close the producer'),
      ending('kill', 'Exit', 'End the application without flushing, and lose what has not been sent'),
    ];
  }
  function sendRecords(): void {
    setSentBefore(useView.getState().ledger?.sent ?? 0);
    send();
  }
  return (
    <footer className="send-bar">
      <ErrorText>{complaint && (online?.shorten(complaint) ?? complaint)}</ErrorText>
      <Suspense>
        {(transactionalId || isTransacting) && !isInternal && (
          <TransactionControls id={transactionalId} isSound={preview !== undefined && !hasErrors} />
        )}
      </Suspense>
      <div className="traffic">
        <Lockable name="rate">
          <KeepSending
            hasComplaint={!!complaint}
            whyNot={whyNot ?? (isRaw ? 'Raw input is one record, and has no lines to repeat.' : undefined)}
          />
        </Lockable>
        {endings()}
      </div>
      {generated ? (
        <Progress {...generated} />
      ) : isLong ? (
        <SendProgress before={sentBefore} total={count} />
      ) : (
        <button type="button" className="primary" disabled={whyNot !== undefined} onClick={sendRecords}>
          {isInternal ? whyNot : `Send ${count > 0 ? counted(count, noun) : ''}`}
        </button>
      )}
    </footer>
  );
}
