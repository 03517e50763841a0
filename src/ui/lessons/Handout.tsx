// A worksheet made from the lessons' own files. It is never on screen, and is all that the browser prints.
import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import type { SystemName } from '../../cluster/system-names';
import { LESSON_SOURCES } from '../../features/lessons/catalogue';
import { inTurn } from '../../features/lessons/in-turn';
import {
  chosenIn,
  fillingsOf,
  type Lesson,
  type LessonStep,
  type List,
  solutionOf,
  turnedPosition,
} from '../../features/lessons/lesson';
import { parseLesson } from '../../features/lessons/parse';
import type { StepReport } from '../../features/lessons/report';
import { ask } from '../lab';
import { ErrorText } from '../parts/ErrorText';
import { SYSTEMS } from '../systems';
import { Commands, linesIn, shownLines } from './Commands';
import { Comparison } from './Comparison';
import { Prose, Words } from './Prose';
import { Explanation } from './step-parts';
import './handout.css';

export interface HandoutOrder {
  ids: string[];
  system: SystemName;
  link: string;
  hasAnswers: boolean;
}

interface Sheet {
  lesson: Lesson;
  reports: StepReport[];
}

async function reportOf(step: LessonStep, signal: AbortSignal): Promise<StepReport> {
  signal.throwIfAborted();
  return (await ask('handout-step', step))!;
}

const sheetsFor = ({ ids, system }: HandoutOrder, signal: AbortSignal): Promise<Sheet[]> =>
  inTurn(ids, async (id) => {
    const lesson = parseLesson(LESSON_SOURCES.get(id)!, system);
    return { lesson, reports: await inTurn(lesson.steps, (step) => reportOf(step, signal)) };
  });

function Boxes({ title, list, ticked }: { title: string; list: List; ticked?: number }) {
  return (
    <p className="boxes">
      <b>
        <Words text={title} />
      </b>
      {list.items.map(({ label }, index) => (
        <span key={label} data-ticked={index === ticked || undefined}>
          <Words text={label} />
        </span>
      ))}
    </p>
  );
}

function Step({ step, report, hasAnswers }: { step: LessonStep; report: StepReport; hasAnswers: boolean }) {
  const { prediction, knob, comparison, goals, choices } = step;
  const position = turnedPosition(step);
  const fillings = fillingsOf(step, { position, answer: hasAnswers ? solutionOf(step) : undefined });
  const solved = hasAnswers ? chosenIn(step, solutionOf(step)) : [];
  const blanks = report.columns.map((cells) => cells.map(() => ({ filled: [] })));
  return (
    <section>
      <h3>
        <Words text={step.title.text} />
      </h3>
      <Prose paragraphs={report.text} />
      {prediction && (
        <Boxes title={prediction.title.text} list={prediction} ticked={hasAnswers ? report.outcome : undefined} />
      )}
      {choices.map((list, at) => (
        <Boxes key={list.title.text} title={list.title.text} list={list} ticked={solved[at]?.index} />
      ))}
      <Commands lines={shownLines(step, fillings)} fillings={fillings} />
      {goals && <Boxes title="Goals" list={goals} />}
      {hasAnswers && choices.length === 0 && <Commands lines={linesIn(step.solutions.slice(0, 1))} />}
      {knob && comparison && (
        <Comparison
          knob={knob}
          rows={comparison}
          columns={hasAnswers ? report.columns : blanks}
          shown={[0, position]}
        />
      )}
      {hasAnswers ? <Explanation report={report} /> : (prediction ?? goals) && <p className="why">Why?</p>}
    </section>
  );
}

/** Runs the lessons for their facts, and then opens the browser's print dialog. */
export function Handout({ order }: { order: HandoutOrder }) {
  const [made, setMade] = useState<{ order: HandoutOrder; sheets?: Sheet[]; error?: string }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    sheetsFor(order, signal).then(
      (sheets) => signal.aborted || setMade({ order, sheets }),
      (error: Error) => signal.aborted || setMade({ order, error: error.message }),
    );
    return () => controller.abort();
  }, [order]);
  useEffect(() => {
    if (made?.sheets) print();
  }, [made]);
  if (made?.order !== order) return <p role="status">Running the lessons for the handout…</p>;
  if (!made.sheets) return <ErrorText>{made.error}</ErrorText>;
  return createPortal(
    <div className="handout">
      <h1>Partition Lab{order.hasAnswers && ': answers'}</h1>
      <p className="mono">{order.link}</p>
      {made.sheets.map(({ lesson, reports }, number) => (
        <article key={lesson.title}>
          <h2>
            {number + 1}. <Words text={lesson.title} />{' '}
            <small>
              {SYSTEMS[lesson.system].title}, {lesson.minutes} min
            </small>
          </h2>
          {lesson.steps.map((step, index) => (
            <Step key={step.title.line} step={step} report={reports[index]!} hasAnswers={order.hasAnswers} />
          ))}
        </article>
      ))}
    </div>,
    document.body,
  );
}
