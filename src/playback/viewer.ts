import { type Colours, Palette } from '../cluster/palette';
import type { SystemName } from '../cluster/system-names';
import type { AttachedFile } from '../engine/attached-file';
import type { Query, QueryContext } from '../engine/query';
import type { Simulation } from '../engine/simulation';
import { resolveFocus, resolveTopic } from '../engine/views/focus';
import { LatestTopic } from '../engine/views/latest-topic';
import { loadReader } from '../engine/views/reader';
import { SceneBuilder } from '../engine/views/scene';
import type { Focus } from '../engine/views/view';
import { previewOf } from '../features/panel/preview';
import { Flood } from './flood';
import { loadSystem, type Playback } from './playback';
import { Publisher, type ViewListener } from './publisher';
import type { QueryName } from './queries';
import { statusOf, type View } from './status';
import { nextTurn } from './turns';

/** A saved scenario remembers the colours of so many keys. */
const REMEMBERED_COLOURS = 40;

/** The first screen needs the preview, so that does not wait for the list of the other queries. */
async function loadQuery(
  name: QueryName,
): Promise<{ query: Query; isAboutTheMoment: boolean; isAlwaysAnswered?: boolean }> {
  if (name === 'preview') return { query: previewOf, isAboutTheMoment: true };
  const { QUERIES, ABOUT_THE_MOMENT, ALWAYS_ANSWERED } = await import('./queries');
  return {
    query: (await QUERIES[name]()).default,
    isAboutTheMoment: ABOUT_THE_MOMENT.includes(name),
    isAlwaysAnswered: ALWAYS_ANSWERED.includes(name),
  };
}

/** A first Send takes three steps: one makes the topic, one starts the producer, and one gives it the records. */
const FIRST_SEND_STEPS = 3;

/** Whether nothing has happened beyond a first Send that went well, with one batch for each partition. */
function isAtFirstSend({ scenario: { steps }, machine: { world } }: Simulation, system: SystemName): boolean {
  const cluster = world.clusters.get(system);
  return (
    steps.length <= FIRST_SEND_STEPS &&
    steps.every(({ kind }) => kind === 'run' || kind === 'input') &&
    !world.journal.hasNews &&
    !cluster?.consumers.size &&
    !cluster?.partitions.some(({ batches }) => batches.length > 1)
  );
}

class Superseded extends Error {}

/** One page's side of a playback: what it looks at, the views that it is sent, and the questions that it asks. */
export class Viewer {
  /** The file in this page's producer panel. */
  attachment: AttachedFile | undefined;
  private readonly publisher: Publisher;
  private readonly timesAsked = new Map<string, number>();
  private readonly flood = new Flood();
  private savedColours: Colours = {};
  private palette = new Palette();
  private sceneBuilder: SceneBuilder | undefined;
  private latestTopic = new LatestTopic();
  private shownWish: Focus | undefined;
  private shownClock = 0;
  private replaysSeen = 0;
  private newsCount = 0;

  constructor(
    private readonly playback: Playback,
    private wish: Focus,
    listener: ViewListener,
    onFault?: () => void,
  ) {
    this.publisher = new Publisher(
      () => this.look(),
      listener,
      () => (playback.player.isActive || playback.listeners.size > 1 ? playback.listeners.size : 0),
      onFault,
    );
    playback.listeners.add(this.publisher.notice);
  }

  close(): void {
    this.playback.listeners.delete(this.publisher.notice);
  }

  setFocus(wish: Focus): void {
    this.wish = wish;
    this.publisher.notice();
  }

  /** Starts the keys' colours afresh, from those that were saved with a scenario. */
  setColours(colours: Colours = {}): void {
    this.savedColours = colours;
    this.palette = new Palette(colours);
  }

  /** Answers with undefined if the same query was asked again meanwhile, unless it is one of `ALWAYS_ANSWERED`. */
  async ask(name: QueryName, question: unknown): Promise<unknown> {
    const turn = (this.timesAsked.get(name) ?? 0) + 1;
    this.timesAsked.set(name, turn);
    const { query, isAboutTheMoment, isAlwaysAnswered } = await loadQuery(name);
    const { player, files } = this.playback;
    while (player.state === 'replaying' && isAboutTheMoment) {
      await player.nextChange();
      if (this.timesAsked.get(name) !== turn) return undefined;
    }
    const context: QueryContext = {
      simulation: player.simulation,
      position: player.position,
      files,
      palette: this.palette,
      attachment: this.attachment,
      system: loadSystem,
      letHostRun: async () => {
        await nextTurn();
        // A large file's preview waits while the simulation is busy, so that it does not slow a send down.
        while (name === 'preview' && player.state === 'working') await player.nextChange();
        if (!isAlwaysAnswered && this.timesAsked.get(name) !== turn) throw new Superseded();
      },
    };
    try {
      return await query(context, question as never);
    } catch (error) {
      if (error instanceof Superseded) return undefined;
      throw error;
    }
  }

  private async look(): Promise<() => Partial<View>> {
    const { system: name } = this.wish;
    const [system, readerFor] = await Promise.all([loadSystem(name), loadReader(name)]);
    const isSimple = !system.waitOf && isAtFirstSend(this.playback.player.simulation, name);
    const laterStories = isSimple ? undefined : await import('../engine/views/later-stories');
    const Search = this.wish.reading.search ? (await import('../engine/views/record-search')).RecordSearch : undefined;
    return () => {
      const { playback, wish } = this;
      const { simulation, state, shownTime, replays, isSkimming, position } = playback.player;
      const status = statusOf(playback);
      if (wish.system !== name || (wish.reading.search && !Search)) return {};
      // A drag shows a checkpoint only if that brings the picture nearer to the hand.
      const isNearer = isSkimming && position.at - shownTime < Math.abs(position.at - this.shownClock);
      if (state === 'replaying' && !isNearer) return { status, playhead: playback.playhead };
      this.shownClock = shownTime;
      if (this.sceneBuilder?.simulation !== simulation) {
        this.sceneBuilder = new SceneBuilder(simulation, this.palette);
        this.latestTopic = new LatestTopic();
      }
      this.sceneBuilder.laterStories = laterStories;
      this.sceneBuilder.consumer.Search = Search;
      const { world } = simulation.machine;
      const cluster = system.clusterIn(world);
      // A click that is making the first topic ends in a moment. Until then, "there is no topic" would only flash by.
      const lastStep = simulation.scenario.steps.at(-1);
      if (state === 'working' && cluster.topics.size === 0 && lastStep?.kind === 'run' && !lastStep.job) return {};
      const focus = resolveFocus(wish, system, cluster);
      const read = readerFor(world);
      const isRefocused = wish !== this.shownWish;
      const isAfterReplay = replays !== this.replaysSeen;
      const isOtherTopic = wish.system !== this.shownWish?.system || wish.topic !== this.shownWish.topic;
      this.shownWish = wish;
      if (!this.flood.allowsView(status) && !isOtherTopic && !isAfterReplay)
        return isRefocused ? this.sceneBuilder.reading(focus, read) : {};
      this.replaysSeen = replays;
      const scene = this.sceneBuilder.scene(focus, system, read, this.flood.isOn);
      // A search covers part of the log for each view, so that clicks are answered in between.
      if (scene.consumer.search?.left) this.publisher.notice();
      const news = this.latestTopic.newsIn(world);
      if (news?.system === name) news.topic = resolveTopic(system, cluster, news.topic, focus.topic);
      const colours = Object.entries({ ...this.savedColours, ...this.palette.colours }).slice(0, REMEMBERED_COLOURS);
      return {
        ...scene,
        status,
        playhead: playback.playhead,
        clock: shownTime,
        colours: Object.fromEntries(colours),
        ...(news && {
          news: { ...news, isFromReplay: isAfterReplay, revision: playback.revision, serial: ++this.newsCount },
        }),
      };
    };
  }
}
