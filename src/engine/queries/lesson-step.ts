import type { LessonStep } from '../lessons/lesson';
import { rehearseStep } from '../lessons/rehearsal';
import { reportOf, type StepReport } from '../lessons/report';
import type { QueryContext } from '../query';

export default async function lessonStep({ giveWay, palette }: QueryContext, step: LessonStep): Promise<StepReport> {
  return reportOf(step, await rehearseStep(step, giveWay), palette);
}
