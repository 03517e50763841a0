import { X } from 'lucide-react';
import { lazy } from 'react';
import { setPage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { remember, useProgress } from './progress';

const LessonIndex = lazy(() => import('./LessonIndex'));

const showIndex = (): void => setPage({ dialog: <LessonIndex /> });

export const openLesson = async (id: string, step?: number): Promise<void> =>
  (await import('./open')).openBuiltIn(id, step);

export function LessonsButton() {
  const isNewcomer = useProgress(({ solved }) => !solved);
  return (
    <>
      {isNewcomer && (
        <span className="tour-offer">
          <button type="button" className="link" onClick={() => openLesson('tour')}>
            Take the two-minute tour
          </button>
          <IconButton icon={X} label="No tour, thanks" onClick={() => remember()} />
        </span>
      )}
      <button type="button" onClick={showIndex}>
        Lessons
      </button>
    </>
  );
}
