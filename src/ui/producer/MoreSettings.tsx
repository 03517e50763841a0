import { ChevronDown } from 'lucide-react';
import { type ReactNode, Suspense, useRef } from 'react';
import type { Preview } from '../../features/panel/preview';
import { counted } from '../../sim/words';
import { settingsOf } from '../document/document';
import { useIsLocked } from '../embedding/frame';
import { useDocument, useView } from '../lab';
import { useFold } from '../parts/Fold';
import { useIsChangingSystem } from './SystemSettings';

const TITLE = 'More settings';
/** These errors stand beside a control of the first screen. */
const ELSEWHERE = ['key', 'records', 'other'];
/** Beside the rare settings, these are the names by which an embed locks what is inside. */
const LOCKS_INSIDE = ['input', 'config', 'topic'];
/** With less room than this below the button, opening also scrolls. */
const ROOM_PX = 100;

interface Props {
  preview: Preview | undefined;
  /** Whether it holds the cause of an error that is not about a setting. */
  hasError?: boolean;
  children: ReactNode;
}

/** Holds all that the first screen leaves out. While it is closed, it tells whether anything inside has an effect. */
export function MoreSettings({ preview, hasError, children }: Props) {
  const fields = useView(({ cluster }) => cluster.fields);
  const isInside = (name: string): boolean =>
    !ELSEWHERE.includes(name) && !fields.some((field) => field.name === name && field.isCommon);
  const settings = useDocument(settingsOf);
  // Just after a change of system, the preview or the fields may still be the old system's. An error is then not
  // counted, because it would open More settings for no reason.
  const hasFields = !useIsChangingSystem() && fields.length > 0;
  const isOwn = (name: string): boolean => hasFields && name in settings;
  const errors = Object.keys(preview?.errors ?? {}).filter((name) => isOwn(name) && isInside(name)).length;
  const changes = Object.keys(settings).filter(isInside).length;
  const [isOpen, setOpen] = useFold(TITLE, hasError || errors > 0);
  // In a low window the settings would open out of sight. Those that were open before a reload do not scroll.
  const wasClicked = useRef(false);
  function reveal(inside: HTMLElement | null): void {
    if (!inside || !wasClicked.current) return;
    wasClicked.current = false;
    if (inside.getBoundingClientRect().top + ROOM_PX > inside.closest('.scroll')!.getBoundingClientRect().bottom)
      inside.scrollIntoView({ block: 'start' });
  }
  function toggle(): void {
    wasClicked.current = !isOpen;
    setOpen(!isOpen);
  }
  const isLocked = useIsLocked();
  if ([...LOCKS_INSIDE, ...fields.map(({ name }) => name).filter(isInside)].every(isLocked)) return null;
  return (
    <div className="more-settings">
      <div className="caption">
        <button type="button" className="link opener" aria-expanded={isOpen} onClick={toggle}>
          {TITLE}
          <ChevronDown size={15} aria-hidden />
        </button>
        {errors > 0 ? (
          <span className="error">{counted(errors, 'error')}</span>
        ) : (
          changes > 0 && <span className="hint">{changes} changed</span>
        )}
      </div>
      <Suspense>
        {isOpen && (
          <div className="fields" ref={reveal}>
            {children}
          </div>
        )}
      </Suspense>
    </div>
  );
}
