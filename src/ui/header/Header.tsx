import { FolderOpen, Moon, Presentation, RotateCcw, Server, Sun } from 'lucide-react';
import { lazy } from 'react';
import { SYSTEM_NAMES } from '../../cluster/system-names';
import { counted } from '../../sim/words';
import { chooseSystem, reset } from '../actions';
import { useFrame } from '../embedding/frame';
import { useView } from '../lab';
import { LessonsButton } from '../lessons/LessonsButton';
import { setPage, usePage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { Segmented } from '../parts/Segmented';
import { SYSTEMS } from '../systems';
import logo from './logo.svg';
import { setTheme, useTheme } from './theme';

const ClusterDialog = lazy(() => import('./ClusterDialog'));
const OpenDialog = lazy(() => import('../keep/OpenDialog'));
const ShareDialog = lazy(() => import('../share/ShareDialog'));
const KeysDialog = lazy(() => import('../keys/KeysDialog'));
const CompareDialog = lazy(() => import('../compare/CompareDialog'));

const showSaves = (): void => setPage({ dialog: <OpenDialog /> });

const TITLES = Object.fromEntries(SYSTEM_NAMES.map((name) => [name, SYSTEMS[name].title]));

export function Header() {
  const system = usePage((page) => page.system);
  const { brokers, like, system: shown } = useView((view) => view.cluster);
  const theme = useTheme((state) => state.theme);
  const whyUnsaved = usePage((page) => page.whyUnsaved);
  const otherTheme = theme === 'dark' ? 'light' : 'dark';
  return (
    <header className="top">
      <h1>
        <img src={logo} alt="" width={20} height={20} />
        Partition Lab
      </h1>

      <Segmented label="System" choices={SYSTEM_NAMES} names={TITLES} value={system} onChange={chooseSystem} />
      <button
        type="button"
        className="quiet shape"
        title="Change the cluster"
        onClick={() => setPage({ dialog: <ClusterDialog /> })}
      >
        <Server size={14} aria-hidden />
        {brokers.length > 0 && counted(brokers.length, SYSTEMS[shown].broker)}
        {shown !== 'kafka' && ` · like the ${like === 'docs' ? 'docs' : 'current code'}`}
      </button>

      <nav aria-label="Tools">
        <LessonsButton />
        <button type="button" onClick={() => setPage({ dialog: <KeysDialog /> })}>
          Keys
        </button>
        {system !== 'venice' && (
          <button type="button" onClick={() => setPage({ dialog: <CompareDialog /> })}>
            Compare
          </button>
        )}
        {whyUnsaved && (
          <button type="button" className="quiet error" title={whyUnsaved} onClick={showSaves}>
            Not saving
          </button>
        )}
        <button type="button" onClick={() => setPage({ dialog: <ShareDialog /> })}>
          Share
        </button>
        <span className="icons">
          <IconButton icon={FolderOpen} label="Open" onClick={showSaves} />
          <IconButton icon={Presentation} label="Present" onClick={() => useFrame.setState({ isPresenting: true })} />
          <IconButton icon={RotateCcw} label="Reset" onClick={reset} />
          <IconButton
            icon={theme === 'dark' ? Sun : Moon}
            label={`Use the ${otherTheme} theme`}
            onClick={() => setTheme(otherTheme)}
          />
        </span>
      </nav>
    </header>
  );
}
