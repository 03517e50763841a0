import { RotateCcw } from 'lucide-react';
import { lazy } from 'react';
import logo from '../header/logo.svg';
import { reset } from '../keep/open';
import { useVisit } from '../keep/visit';
import { useView } from '../lab';
import { PARAMETERS, setPage, showTopic, topicOf, usePage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { addressWith, useFragment } from '../share/use-fragment';
import { useFrame } from './frame';

const ScriptDialog = lazy(() => import('../share/ScriptDialog'));

/** Stands in for the producer pane's, when that is hidden. */
function TopicChoice() {
  const { system, topics } = useView((view) => view.cluster);
  const topic = usePage(topicOf);
  const hasProducer = useFrame(({ panes }) => panes?.includes('producer') ?? true);
  if (hasProducer || topics.length < 2) return null;
  return (
    <select
      className="mono"
      aria-label="Topic"
      value={topic}
      onChange={({ target }) => showTopic(system, target.value)}
    >
      {topics.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

export default function EmbedBar() {
  const fragment = useFragment()?.fragment;
  const lesson = useVisit(({ visited }) => visited && PARAMETERS.get('lesson'));
  return (
    <header className="embed-bar">
      <h1>
        <img src={logo} alt="" width={16} height={16} />
        <span>Partition Lab</span>
      </h1>
      <TopicChoice />
      <button type="button" className="link" onClick={() => setPage({ dialog: <ScriptDialog /> })}>
        Real commands
      </button>
      <a
        href={lesson ? addressWith({ lesson }) : addressWith({}, fragment ?? location.hash.slice(1))}
        target="_blank"
        rel="noopener"
      >
        Open in full
      </a>
      <IconButton icon={RotateCcw} label="Reset" onClick={reset} />
    </header>
  );
}
