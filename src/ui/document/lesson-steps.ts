// Moving through a lesson. Each move is a change to the document, so a reload, a link and Undo all keep the place.
import type { SystemName } from '../../cluster/system-names';
import { DEFAULT_SEED } from '../../engine/scenario';
import {
  type Attempt,
  counterpartOf,
  type Lesson,
  type LessonPane,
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

/** Gives the step a new cluster, in which `script` has already run. The learner's drafts stay as they are. */
function withCluster({ system }: Lesson, script: string, seed = DEFAULT_SEED): Change {
  const scenario = { seed, steps: [{ at: 0, kind: 'script' as const, text: script }] };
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

/** Adds the present step to the experiments that were watched, if the learner has seen its explanation. */
function guessesAfter(
  { steps }: Lesson,
  { step: index, guesses, guess = NO_GUESS, watched }: Progress,
): Progress['guesses'] {
  const step = steps[index];
  return step && !step.goals && watched?.includes(turnedPosition(step)) ? { ...guesses, [index]: guess } : guesses;
}

/** Shows an experiment as it ended, so that a learner who comes back to it can read its result again. */
function asWatched(lesson: Lesson, index: number, guess: number): Change {
  const step = lesson.steps[index]!;
  const attempt = { position: turnedPosition(step) };
  const script = [setupOf(step, attempt), ...scriptsOf(step, attempt)].join('\n');
  const progress = setProgress({ guess, knob: attempt.position, watched: [attempt.position] });
  return together(undefined, withCluster(lesson, script, seedOf(step, attempt)), progress);
}

/** Goes to the step with that index. With `isAfresh`, it starts from its own cluster whatever the learner has done. */
export const goToStep = (lesson: Lesson, index: number, isAfresh = false): Change => ({
  label: isAfresh ? 'the reset' : `going to step ${index + 1}`,
  apply(document) {
    const step = lesson.steps[index]!;
    const left = lesson.steps[document.progress?.step ?? -1];
    const hasActed = document.scenario.steps.length > 1;
    const keepsCluster = !isAfresh && hasActed && step.blocks.length === 0 && step.setup === left?.setup;
    const { answers, elsewhere, system, list } = document.progress ?? {};
    const { [index]: guess, ...guesses } = (document.progress && guessesAfter(lesson, document.progress)) ?? {};
    const moved = {
      ...document,
      progress: { step: index, guesses, answers, elsewhere, system, list },
      layout: { tab: step.panes.find(isTab) },
    };
    if (keepsCluster) return moved;
    // A step's text describes the panel as it is at first, so earlier edits there would make the text untrue.
    const { records, settings, files, ...rest } = moved;
    if (guess !== undefined && !isAfresh) return asWatched(lesson, index, guess).apply(rest);
    return withCluster(lesson, openingScript(lesson, index, answers?.[index])).apply(rest);
  },
});

/** Moves from one system's reading of a lesson to another's. Answers for one would not fit the other, so each keeps its own. */
export const inSystem = (left: Lesson, lesson: Lesson): Change => ({
  label: 'the change of system',
  apply(document) {
    const before = document.progress!;
    const { [lesson.system]: answered, ...elsewhere } = {
      ...before.elsewhere,
      [left.system]: { answers: before.answers, guesses: guessesAfter(left, before) },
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
  const cluster = withCluster(lesson, setupOf(step, attempt), seedOf(step, attempt));
  await session.replace(together('the run', cluster, progress));
  const actions = scriptsOf(step, attempt).map((text) => ({ kind: 'script' as const, text }));
  await session.act({ kind: 'actions', actions }, undefined, setProgress({ isRunning: true }));
}
