// Starts the page that is attached to a served cluster. The server holds the steps, so only the drafts are kept here.
import { setLayout } from '../document/changes';
import { type LabDocument, wishedTopicOf } from '../document/document';
import { restrict } from '../embedding/restrict';
import { ifAllowed } from '../keep/pointers';
import { apply, session } from '../lab';
import { returnEnteredLines } from '../terminal/entered-lines';
import { LivePage } from './LivePage';
import { useServer } from './socket-bridge';

const DRAFTS = 'partition-lab:live-drafts';
const RETRY_MS = 2000;

function keepDrafts(): void {
  returnEnteredLines();
  const { records, settings, files, focus, layout, commandLine } = session.document;
  // A file does not fit in session storage.
  const typed = records?.kafka && { kafka: { ...records.kafka, attachment: undefined } };
  const drafts = { records: typed, settings, files, focus, layout, commandLine };
  ifAllowed(() => sessionStorage.setItem(DRAFTS, JSON.stringify(drafts)));
}

function reconnect(): void {
  returnEnteredLines();
  session.restart();
}

/** The terminal may be open from before, if this page controlled an earlier server. */
function onlyWatch(): void {
  restrict({ panes: ['flow', 'partitions', 'consumer'], locked: ['all'] });
  apply(setLayout({ hasTerminal: false, expanded: undefined }));
}

function followServer(): void {
  const { state, welcome } = useServer.getState();
  if (state === 'closed') setTimeout(reconnect, RETRY_MS);
  else if (welcome?.mayControl) restrict({});
  else onlyWatch();
}

/**
 * Others work in a served cluster too, and their topics must not take the page from the one that it shows. So it turns
 * only to its first topic, and once after each command that is typed here.
 */
function stayOnTopic(): void {
  session.followsCommands = false;
  session.view.subscribe(({ news, cluster }, before) => {
    if (news === before.news) return;
    if (!cluster.topics.some(({ name }) => name === wishedTopicOf(session.document))) session.followsCommands = true;
    // The session acts on the news just after this, in the same task.
    queueMicrotask(() => {
      session.followsCommands = false;
    });
  });
}

export function startLivePage() {
  const drafts: Partial<LabDocument> = JSON.parse(ifAllowed(() => sessionStorage.getItem(DRAFTS)) ?? '{}');
  apply({ apply: (document) => ({ ...document, ...drafts }) });
  stayOnTopic();
  addEventListener('pagehide', keepDrafts);
  addEventListener('hashchange', reconnect);
  useServer.subscribe(followServer);
  // The server may have answered, or refused, while this file was loading.
  const { state, welcome } = useServer.getState();
  if (welcome || state === 'closed') followServer();
  return <LivePage />;
}
