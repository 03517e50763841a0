import type { Batch } from '../../cluster/batch';
import type { Producer } from '../../cluster/producer';
import type { Partition, Topic } from '../../cluster/topic';
import { total } from '../../sim/total';
import type { CellReader } from './cells';
import { sizeText } from './partitions';
import type { FlightView, FlowView, Focus, Lane } from './view';

const FLIGHTS_PER_LANE = 8;
/** Comparing two whole logs is for small ones. A long one is judged by its last batch. */
const COMPARED_ENTRIES = 2000;

const recordsIn = ({ lastLeader: { leo, log } }: Partition): number => leo - log.startOffset;

function laneOf(
  partition: Partition,
  unfinished: readonly Batch[],
  fullest: number,
  cellCount: number,
  reader: CellReader,
): Lane {
  const { replicas, lastLeader, inSync, leader, index } = partition;
  const { startOffset } = lastLeader.log;
  const firstShown = Math.max(startOffset, ...replicas.map(({ leo }) => leo - cellCount));
  const waiting = unfinished.filter((batch) => !batch.isInFlight);
  return {
    partition: index,
    size: sizeText(partition),
    firstShown,
    startOffset,
    share: recordsIn(partition) / Math.max(1, fullest),
    replicas: replicas.map((replica) => {
      const { broker, hw, leo, log } = replica;
      const last = log.entries.at(-1);
      const isSuspect =
        log.entries.length < COMPARED_ENTRIES || lastLeader.log.read(last!.baseOffset, last!.nextOffset)[0] !== last;
      return {
        broker: broker.id,
        isLeader: replica === leader,
        isInSync: inSync.includes(replica),
        isUp: broker.isUp,
        hasDiverged: replica !== lastLeader && isSuspect && partition.hasDiverged(replica),
        hw,
        leo,
        cells: reader.cellsFrom(log, firstShown),
      };
    }),
    waiting: waiting[0] && reader.batch(waiting[0]),
    queued: Math.max(0, waiting.length - 1),
    unanswered: total(unfinished, ({ isInFlight, count }) => (isInFlight ? count : 0)),
  };
}

function flightsTo(shown: readonly Partition[], topic: Topic, reader: CellReader): FlightView[] {
  const lanes = new Map(shown.map((partition) => [partition, [] as FlightView[]]));
  for (const { id, kind, from, to, batches = [], partition, sentAt, arrivesAt, isDropped = false } of topic.cluster
    .world.network.flights) {
    for (const carried of new Set(partition ? [partition] : batches.map((batch) => batch.partition))) {
      const flights = lanes.get(carried);
      if (!flights || flights.length >= FLIGHTS_PER_LANE) continue;
      const own = batches.filter((batch) => batch.partition === carried);
      flights.push({
        ...{
          id: `${id} ${carried.index}`,
          kind,
          partition: carried.index,
          from: from?.id,
          to: to?.id,
          sentAt,
          arrivesAt,
          isDropped,
        },
        batch: kind === 'request' ? reader.batch(own[0]!) : undefined,
        records: total(own, ({ count }) => count),
      });
    }
  }
  return [...lanes.values()].flat();
}

export function flowOf(
  topic: Topic,
  { first, count, cells }: Focus['lanes'],
  reader: CellReader,
  isFromPanel: (producer: Producer) => boolean,
): FlowView {
  const { partitions, cluster } = topic;
  const producers = [...cluster.producers].filter(({ topicName }) => topicName === topic.name);
  const unfinished = producers.flatMap((producer) => [...producer.unfinished]);
  const shown = partitions.slice(first, first + count);
  const fullest = Math.max(...partitions.map(recordsIn));
  const lingerEnds = unfinished
    .filter(({ packed }) => !packed)
    .map(({ openedAt, producer }) => openedAt + producer.lingerMs)
    .filter((endsAt) => endsAt > cluster.world.scheduler.now);
  const newest = partitions.flatMap(({ batches }) => batches.at(-1) ?? []).sort((a, b) => b.id - a.id)[0];
  const last = cluster.world.journal.latest.findLast(
    ({ system, partition }) => system === cluster.system && (partition?.topic ?? topic) === topic,
  );
  return {
    partitionCount: partitions.length,
    replicaCount: Math.max(...partitions.map(({ replicas }) => replicas.length)),
    lanes: shown.map((partition) =>
      laneOf(
        partition,
        unfinished.filter((batch) => batch.partition === partition),
        fullest,
        cells,
        reader,
      ),
    ),
    flights: flightsTo(shown, topic, reader),
    partitioner: (producers.at(-1) ?? newest?.producer)?.partitionerState,
    isKeyed: newest && !isFromPanel(newest.producer) ? reader.batch(newest).keys[0] !== null : undefined,
    lingering:
      lingerEnds.length > 0
        ? { batches: lingerEnds.length, endsAt: lingerEnds.reduce((a, b) => Math.min(a, b)) }
        : undefined,
    caption: last && `${last.partition ? `P${last.partition.index}: ` : ''}${last.sentence()}`,
  };
}
