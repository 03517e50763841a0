import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type MouseEvent, useEffect, useMemo, useState } from 'react';
import { LESSON_SOURCES } from '../../features/lessons/catalogue';
import { lessonAfter } from '../../features/lessons/course';
import { type Lesson, LessonError, type LessonStep } from '../../features/lessons/lesson';
import { builtInIdOf, lessonOf, readLesson } from '../document/lesson-place';
import { goToStep, isTab } from '../document/lesson-steps';
import { IS_EMBEDDED, useFrame } from '../embedding/frame';
import { restrict } from '../embedding/restrict';
import { goHome, makeOwn, openBuiltInLesson } from '../keep/open';
import { session, useDocument } from '../lab';
import { IconButton } from '../parts/IconButton';
import { Challenge } from './Challenge';
import { chosenSystem } from './chosen-system';
import { Experiment } from './Experiment';
import { OtherSystem } from './index-parts';
import { MoreBelow } from './MoreBelow';
import { Prose, Words } from './Prose';
import { useSelectionInView } from './pointing';
import { remember } from './progress';
import { useStage } from './stage';
import './lessons.css';

const Mistake = ({ message }: { message: string }) => (
  <p className="error" role="alert">
    This lesson has a mistake, at {message}
  </p>
);

/** The second click of a double click would land on the next step's button, and skip that step. */
const once =
  (act: () => unknown) =>
  (event: MouseEvent): unknown =>
    event.detail < 2 && act();

interface StepProps {
  footerSlot: HTMLElement | null;
  lesson: Lesson;
  step: LessonStep;
  onSolved(): void;
}

function StepBody({ lesson, step, onSolved, footerSlot }: StepProps) {
  const stage = useStage(lesson, step);
  const { report, mistake } = stage;
  useSelectionInView();
  const awaitsPrediction = useDocument(({ progress }) => step.prediction && progress?.guess === undefined);
  return (
    <div
      className="lesson-body scroll stack"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      aria-busy={!report && !mistake}
      data-names-controls={step.controls && ''}
      data-names-tab={step.panes.some(isTab) || undefined}
      data-one-pane={step.panes.length === 1 || undefined}
    >
      <h3 aria-live="polite">
        <Words text={step.title.text} />
      </h3>
      {mistake && <Mistake message={mistake} />}
      {report && <Prose paragraphs={report.text} />}
      {report &&
        (step.goals ? (
          <Challenge step={step} stage={stage} report={report} onSolved={onSolved} />
        ) : (
          <Experiment step={step} stage={stage} report={report} />
        ))}
      <MoreBelow label={awaitsPrediction ? 'Predict below' : undefined} slot={footerSlot} />
    </div>
  );
}

function Steps({ lesson, source }: { lesson: Lesson; source: string }) {
  const { steps } = lesson;
  const id = builtInIdOf(source);
  const list = useDocument(({ progress }) => progress?.list);
  const place = list?.indexOf(id ?? '') ?? -1;
  const nextInList = place < 0 ? undefined : list![place + 1];
  const nextId = list || IS_EMBEDDED ? nextInList : lessonAfter(id, lesson.system);
  // A presenter with only a clicker must be able to undo one click too many.
  const earlierId = list?.[place - 1];
  const openNext = (): Promise<void> => openBuiltInLesson(nextId!, { system: chosenSystem(), list });
  function openEarlier(): Promise<void> {
    const system = chosenSystem();
    const earlier = lessonOf({ ...session.document, lesson: LESSON_SOURCES.get(earlierId!) }, system);
    return openBuiltInLesson(earlierId!, { system, list, step: earlier && earlier.steps.length - 1 });
  }
  const index = useDocument(({ progress }) => progress?.step ?? 0);
  const [footerSlot, setFooterSlot] = useState<HTMLElement | null>(null);
  const step = steps[index]!;
  const isLast = index === steps.length - 1;
  const isLastChallenge = step === steps.findLast(({ goals }) => goals);
  const go = (to: number): void => void session.replace(goToStep(lesson, to));
  const onSolved = useMemo(() => () => id && isLastChallenge && remember(id), [id, isLastChallenge]);
  return (
    <>
      <StepBody key={index} lesson={lesson} step={step} onSolved={onSolved} footerSlot={footerSlot} />
      <footer>
        <button
          type="button"
          data-clicker="back"
          disabled={index === 0 && !earlierId}
          onClick={once(() => (index === 0 ? openEarlier() : go(index - 1)))}
        >
          Back
        </button>
        <div className="footer-middle">
          <span className="hint">
            {index + 1} of {steps.length}
          </span>
          <span className="more-below" ref={setFooterSlot} />
        </div>
        {(isLast || isLastChallenge) && (
          <button type="button" onClick={once(makeOwn)}>
            Free play
          </button>
        )}
        {(!isLast || nextId) && (
          <button
            type="button"
            className="next"
            data-clicker="next"
            onClick={once(() => (isLast ? openNext() : go(index + 1)))}
          >
            {isLast ? 'Next lesson' : 'Next'}
          </button>
        )}
      </footer>
    </>
  );
}

function PlaceInList({ source }: { source: string }) {
  const list = useDocument(({ progress }) => progress?.list);
  const number = (list?.indexOf(builtInIdOf(source) ?? '') ?? -1) + 1;
  return number > 0 && <span className="place-in-list">{`${number}/${list!.length} `}</span>;
}

export default function LessonCard({ source }: { source: string }) {
  const system = useDocument(({ progress }) => progress?.system);
  const lesson = readLesson(source, system);
  const [isFolded, setFolded] = useState(false);
  const [frame] = useState(useFrame.getState);
  useEffect(
    () => () => {
      restrict(frame);
      useFrame.setState({ lessonControls: undefined, crop: undefined, pictureParts: undefined });
    },
    [frame],
  );
  useEffect(() => remember(), []);
  const isBroken = lesson instanceof LessonError;
  return (
    <section className="pane lesson" aria-label="Lesson" data-folded={isFolded || undefined}>
      <header>
        <h2>
          <PlaceInList source={source} />
          {isBroken ? 'Lesson' : <Words text={lesson.title} />}
        </h2>
        {!isBroken && system && <OtherSystem lesson={lesson} system={system} />}
        <IconButton
          className="icon fold-card"
          icon={isFolded ? ChevronUp : ChevronDown}
          label={isFolded ? 'Unfold the lesson' : 'Fold the lesson away'}
          onClick={() => setFolded(!isFolded)}
        />
        {!IS_EMBEDDED && <IconButton icon={X} label="Leave the lesson" onClick={goHome} />}
      </header>
      {isBroken ? (
        <Mistake message={lesson.message} />
      ) : (
        <Steps key={`${lesson.system} ${source}`} lesson={lesson} source={source} />
      )}
    </section>
  );
}
