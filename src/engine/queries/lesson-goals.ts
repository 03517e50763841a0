import type { LessonStep } from '../lessons/lesson';
import { Rehearsal } from '../lessons/rehearsal';
import { judge } from '../lessons/report';
import type { Decision } from '../lessons/template';
import type { QueryContext } from '../query';

/** Judges the learner's own cluster, however it came to be as it is. */
export default async function lessonGoals(
  { simulation, giveWay }: QueryContext,
  step: LessonStep,
): Promise<Decision[]> {
  return judge(step, await Rehearsal.copying(simulation, step, giveWay));
}
