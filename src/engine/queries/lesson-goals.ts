import type { LessonStep } from '../lessons/lesson';
import { Rehearsal } from '../lessons/rehearsal';
import { goalsReached } from '../lessons/report';
import type { QueryContext } from '../query';

/** Judges the learner's own cluster, however it came to be as it is. Null while it is still at work. */
export default async function lessonGoals(
  { simulation, giveWay }: QueryContext,
  step: LessonStep,
): Promise<boolean[] | null> {
  const { isMidInstant, machine, terminal, stepsTaken, scenario } = simulation;
  if (isMidInstant || machine.scheduler.hasWork || terminal.isBusy || stepsTaken < scenario.steps.length) return null;
  return step.goals ? goalsReached(step, await Rehearsal.copying(simulation, step, giveWay)) : [];
}
