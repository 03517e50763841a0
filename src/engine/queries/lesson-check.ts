import { checkLesson } from '../lessons/check';
import type { Lesson } from '../lessons/lesson';
import type { QueryContext } from '../query';

/** Rejects with the lesson's first mistake. */
export default function lessonCheck({ giveWay }: QueryContext, lesson: Lesson): Promise<void> {
  return checkLesson(lesson, giveWay);
}
