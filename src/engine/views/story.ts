// Chooses the one sentence that leads the picture.
// Each teller looks at the model's state, and the first with something to say wins.
import type { Happening } from '../../cluster/journal';
import type { Simulation } from '../simulation';
import type { Story } from './flow-view';
import { emptyTopic, inTransit, placement } from './story-of-sending';
import { NEWS_MS, type Situation, type StorySources } from './story-situation';

const tellersWith = (later: StorySources['laterStories']) =>
  later ? [...later.URGENT, inTransit, ...later.QUIET, placement] : [inTransit, placement];

export function storyOf(sources: StorySources, simulation: Simulation): Story {
  const { topic, latest } = sources;
  const [newest] = latest;
  const { scenario, stepsTaken } = simulation;
  const lastInput = scenario.steps.findLast(({ kind }, index) => index < stepsTaken && kind.startsWith('input'));
  const beganAt = Math.max(lastInput?.at ?? 0, newest?.producer.startedAt ?? 0);
  const { createdAfter } = topic.partitions.at(-1)!;
  const isFresh = ({ id, time }: Pick<Happening, 'id' | 'time'>): boolean =>
    id > createdAfter && (!newest || newest.openedAt < time || (time > beganAt && newest.openedAt < time + NEWS_MS));
  const happenings = topic.cluster.world.journal.latest.filter(
    ({ system, partition }) => system === topic.cluster.system && (partition?.topic ?? topic) === topic,
  );
  const actedAt = scenario.steps[stepsTaken - 1]?.at ?? 0;
  const situation: Situation = { ...sources, beganAt, actedAt, happenings, isFresh };
  for (const teller of tellersWith(sources.laterStories)) {
    const story = teller(situation);
    if (story) return teller === placement ? { ...story, isOfPlacement: true } : story;
  }
  return emptyTopic(situation);
}
