// The system that the learner has chosen, which each lesson follows if it can.
import type { SystemName } from '../../cluster/system-names';
import { listed } from '../../sim/words';
import { systemOf } from '../document/document';
import { builtInIdOf, lessonOf } from '../document/lesson-place';
import { inSystem } from '../document/lesson-steps';
import { session } from '../lab';
import { tell } from '../page-state';
import { SYSTEMS } from '../systems';

/** A lesson's step may show another system than the learner's, so inside one the page's own system does not say. */
export function chosenSystem(): SystemName {
  const { document } = session;
  return document.progress?.system ?? lessonOf(document)?.system ?? systemOf(document);
}

/** Answers the header's choice of a system while a lesson is open. */
export async function switchLessonTo(system: SystemName): Promise<void> {
  const { document } = session;
  const lesson = lessonOf(document, system);
  // A teacher's lesson for one system may well ask the learner to look at another.
  if (!lesson || (lesson.systems.length === 1 && !builtInIdOf(document.lesson!))) return session.chooseSystem(system);
  if (lesson.system === system) return session.replace(inSystem(lessonOf(document)!, lesson));
  const titles = lesson.systems.map((name) => SYSTEMS[name].title);
  tell(`This lesson is about ${listed(titles)}. Leave it to use ${SYSTEMS[system].title}.`);
}
