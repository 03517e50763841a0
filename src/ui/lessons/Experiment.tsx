// A step in which the learner predicts, turns the knob or runs the commands, and watches.

import { Check, X } from 'lucide-react';
import { fillingsOf, type LessonStep, type List, turnedPosition } from '../../features/lessons/lesson';
import type { StepReport } from '../../features/lessons/report';
import { setProgress } from '../document/changes';
import { NO_GUESS } from '../document/lesson-steps';
import { useFrame } from '../embedding/frame';
import { apply, useDocument } from '../lab';
import { Choices } from './Choices';
import { StepCommands } from './Commands';
import { Comparison } from './Comparison';
import { Words } from './Prose';
import { usePointing } from './pointing';
import { reveal } from './reveal';
import type { Stage } from './stage';
import { Explanation, RunButton } from './step-parts';

function Verdict({
  prediction: { title, items },
  guess,
  outcome,
}: {
  prediction: List;
  guess: number;
  outcome: number;
}) {
  const isRight = guess === outcome;
  const Icon = isRight ? Check : X;
  return (
    <p className="lesson-result" data-right={isRight || undefined}>
      {guess !== NO_GUESS && <Icon size={16} aria-hidden />}
      <span>
        <span className="asked">
          <Words text={title.text} />
        </span>
        <strong>
          {isRight ? 'As you predicted: ' : guess === NO_GUESS ? 'The answer: ' : 'Not quite. The answer: '}
        </strong>
        <Words text={items[outcome]!.label} />
      </span>
    </p>
  );
}

export function Experiment({ step, stage, report }: { step: LessonStep; stage: Stage; report: StepReport }) {
  const { blocks, knob, prediction, comparison } = step;
  const { watched, isRunning, play } = stage;
  const { step: index, guess, knob: position = 0 } = useDocument(({ progress }) => progress!);
  // An audience cannot scroll, so the answers to choose from are brought into view.
  const isPresenting = useFrame((frame) => frame.isPresenting);
  const turned = turnedPosition(step);
  const isExplained = blocks.length === 0 || watched.includes(turned);
  const compared = watched.findLast((seen) => seen > 0);
  const turn = (to: number): void => play({ position: to });
  const predict = (answer: number): void => apply(setProgress({ guess: answer }));
  // Changing a prediction once a run has begun would be no prediction.
  const isGuessFixed = isRunning || watched.length > 0;
  const fillings = fillingsOf(step, { position });
  // The prediction is about the knob's next position, so the commands for its first would mislead.
  const showsCommands = !(knob && prediction && guess === undefined);
  usePointing(blocks.length > 0 && watched.at(-1) === turned && !isRunning ? step.explanation : step.text);
  return (
    <>
      {prediction && !isExplained && (
        <Choices list={prediction} className="answers" chosen={guess} isDisabled={isGuessFixed} onChoose={predict} />
      )}
      {prediction && guess === undefined && (
        <button
          type="button"
          className="link"
          data-clicker="next"
          ref={isPresenting ? reveal : undefined}
          onClick={() => play({ position: turned }, NO_GUESS)}
        >
          Just show me
        </button>
      )}
      {blocks.length > 0 && (!prediction || guess !== undefined) && (
        <div className="stack" ref={prediction && reveal}>
          {knob && (
            <Choices
              list={knob}
              className="knob"
              chosen={position}
              due={isExplained || isRunning ? undefined : turned}
              onChoose={turn}
            />
          )}
          {(!knob || isRunning) && <RunButton stage={stage} isDue={!isExplained} onClick={() => turn(0)} />}
        </div>
      )}
      <div aria-live="polite">
        {(isExplained || compared) && (
          <div key={String(isExplained)} className="stack" ref={blocks.length > 0 ? reveal : undefined}>
            {isExplained && prediction && <Verdict prediction={prediction} guess={guess!} outcome={report.outcome!} />}
            {knob && comparison && (
              <Comparison knob={knob} rows={comparison} columns={report.columns} shown={[0, compared ?? turned]} />
            )}
            {isExplained && knob && position !== turned && (
              <p className="hint">
                The picture now shows another choice. With “<Words text={knob.items[turned]!.label} />
                ”:
              </p>
            )}
            {isExplained && <Explanation report={report} />}
          </div>
        )}
      </div>
      {showsCommands && <StepCommands step={step} fillings={fillings} />}
      {showsCommands && index === 0 && blocks.some(({ text }) => /\blab /.test(text)) && (
        <p className="hint lab-note">
          <code>lab</code> stands in for your own program, or for a fault.
        </p>
      )}
    </>
  );
}
