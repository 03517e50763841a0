// Moving through a lesson. Each move is a change to the document, so a reload, a link and Undo all keep the place.
import type { SystemName } from '../../cluster/system-names';
import { DEFAULT_SEED } from '../../engine/scenario';
import {
  type Attempt,
  counterpartOf,
  type Lesson,
  type LessonPane,
  openingAnswerOf,
  scriptsOf,
  seedOf,
  setupOf,
  solutionOf,
  turnedPosition,
} from '../../features/lessons/lesson';
import { type Change, replaceScenario, setAnswer, setProgress, together } from './changes';
import type { LabDocument, Progress, Tab } from './document';
import type { Session } from './session';

const TABS: readonly LessonPane[] = ['record', 'events', 'groups', 'ledger', 'charts'] satisfies Tab[];

export const NO_GUESS = -1;

export const isTab = (name: LessonPane): name is Tab => TABS.includes(name);

/** Gives the step a new cluster, in which `scripts` have already run. The learner's drafts stay as they are. */
function withCluster({ system }: Lesson, scripts: string[], seed = DEFAULT_SEED): Change {
  const scenario = { seed, steps: scripts.map((text) => ({ at: 0, kind: 'script' as const, text })) };
  return together(undefined, replaceScenario('', scenario, { playsToEnd: true }), {
    apply: (document) => ({ ...document, focus: { system } }),
  });
}

/** What runs before the learner looks at a step. */
function openingScript({ steps }: Lesson, index: number, answer: string | undefined): string {
  const step = steps[index]!;
  const scripts = [setupOf(step, { position: 0, answer })];
  const before = steps.slice(0, index).findLast(({ blocks, goals }) => blocks.length > 0 || goals);
  if (step.knob) scripts.push(...scriptsOf(step, { position: 0 }));
  // A step with nothing to do talks about what the step before it left, even if the learner skipped that one.
  else if (step.blocks.length === 0 && !step.goals && before?.setup === step.setup)
    scripts.push(...scriptsOf(before, { position: 0, answer: solutionOf(before) }));
  return scripts.join('\n');
}

type Answered = Pick<Progress, 'answers' | 'guesses' | 'untestedGuesses'>;

const answerAt = ({ steps }: Lesson, index: number, { answers }: Answered): string | undefined =>
  answers?.[index] ?? openingAnswerOf(steps[index]!);

/** Adds what the learner has done in the present step to what they did in the others. */
function answeredAfter(lesson: Lesson, progress: Progress): Answered {
  const { step: index, answers, guesses, untestedGuesses, guess, tried, watched = [] } = progress;
  const answered = { answers, guesses, untestedGuesses };
  const step = lesson.steps[index];
  const hasResult = step?.goals
    ? watched.length > 0 && tried === answerAt(lesson, index, progress)
    : step && watched.includes(turnedPosition(step));
  if (hasResult) return { ...answered, guesses: { ...guesses, [index]: guess ?? NO_GUESS } };
  const hasGuess = guess !== undefined && guess !== NO_GUESS;
  return hasGuess ? { ...answered, untestedGuesses: { ...untestedGuesses, [index]: guess } } : answered;
}

/** Shows a step as its run ended, so that a learner who comes back to it can read its result again. */
function asWatched(lesson: Lesson, index: number, guess: number, answer: string | undefined): Change {
  const step = lesson.steps[index]!;
  const attempt = step.goals ? { position: 0, answer } : { position: turnedPosition(step) };
  const scripts = [setupOf(step, attempt), ...scriptsOf(step, attempt)];
  const progress = setProgress({ guess, knob: attempt.position, tried: attempt.answer, watched: [attempt.position] });
  // A challenge is judged once its answer has run as a step of its own.
  const cluster = withCluster(lesson, step.goals ? scripts : [scripts.join('\n')], seedOf(step, attempt));
  return together(undefined, cluster, progress);
}

/** Goes to the step with that index. With `isAfresh`, it starts from its own cluster whatever the learner has done. */
export const goToStep = (lesson: Lesson, index: number, isAfresh = false): Change => ({
  label: isAfresh ? 'the reset' : `going to step ${index + 1}`,
  apply(document) {
    const step = lesson.steps[index]!;
    const left = lesson.steps[document.progress?.step ?? -1];
    const hasActed = document.scenario.steps.length > 1;
    const keepsCluster = !isAfresh && hasActed && step.blocks.length === 0 && step.setup === left?.setup;
    const { elsewhere, system, list } = document.progress ?? {};
    const answered: Answered = document.progress ? answeredAfter(lesson, document.progress) : {};
    const { answers } = answered;
    const { [index]: guess, ...guesses } = answered.guesses ?? {};
    const { [index]: untested, ...untestedGuesses } = answered.untestedGuesses ?? {};
    const moved = {
      ...document,
      progress: {
        step: index,
        guess: isAfresh ? undefined : untested,
        guesses,
        untestedGuesses,
        answers,
        elsewhere,
        system,
        list,
      },
      layout: { tab: step.panes.find(isTab) },
    };
    if (keepsCluster) return moved;
    // A step's text describes the panel as it is at first, so earlier edits there would make the text untrue.
    const { records, settings, files, ...rest } = moved;
    if (guess !== undefined && !isAfresh)
      return asWatched(lesson, index, guess, answerAt(lesson, index, answered)).apply(rest);
    return withCluster(lesson, [openingScript(lesson, index, answers?.[index])]).apply(rest);
  },
});

/** Switches a lesson to another system. Answers for one system would not fit another, so each keeps its own. */
export const inSystem = (left: Lesson, lesson: Lesson): Change => ({
  label: 'the change of system',
  apply(document) {
    const before = document.progress!;
    const { [lesson.system]: answered, ...elsewhere } = {
      ...before.elsewhere,
      [left.system]: answeredAfter(left, before),
    };
    const step = counterpartOf(left, before.step, lesson);
    const progress = { step, system: lesson.system, list: before.list, elsewhere, ...answered };
    // The cluster is emptied, so that the step cannot carry on with the other system's.
    return goToStep(lesson, step).apply({ ...document, progress, scenario: { seed: DEFAULT_SEED, steps: [] } });
  },
});

/** The cluster goes back to the set-up, so that no result stays on screen beside choices that did not make it. */
export const chooseAnswer = (lesson: Lesson, answer: string): Change => ({
  label: 'the change to your answer',
  apply(document) {
    const { step } = document.progress!;
    return together(undefined, setAnswer(step, answer), goToStep(lesson, step, true)).apply(document);
  },
});

export interface LessonStart {
  /** The index of a step. It may be any number, as it comes from an address. */
  step?: number;
  /** The learner's system, which the lesson follows if it can. */
  system?: SystemName;
  /** The ids of the lessons that are played in turn, of which this is one. */
  list?: string[];
}

/** The document of a lesson that has just been opened. */
export function startLesson(source: string, lesson: Lesson | undefined, start: LessonStart): LabDocument {
  const { step = 0, system, list } = start;
  const document = { scenario: { seed: DEFAULT_SEED, steps: [] }, lesson: source, progress: { step: 0, system, list } };
  return lesson ? goToStep(lesson, step in lesson.steps ? step : 0, true).apply(document) : document;
}

/** Runs the present step's commands on a new cluster, as one undo step. */
export async function runStep(session: Session, lesson: Lesson, attempt: Attempt, guess?: number): Promise<void> {
  const step = lesson.steps[session.document.progress!.step]!;
  const progress = setProgress({
    knob: attempt.position,
    tried: attempt.answer,
    isRunning: undefined,
    ...(guess !== undefined && { guess }),
  });
  const cluster = withCluster(lesson, [setupOf(step, attempt)], seedOf(step, attempt));
  await session.replace(together('the run', cluster, progress));
  const actions = scriptsOf(step, attempt).map((text) => ({ kind: 'script' as const, text }));
  await session.act({ kind: 'actions', actions }, undefined, setProgress({ isRunning: true }));
}
