// A report on keys, in sentences, tables and charts.
import { counted, listed, withCommas } from '../../../sim/words';
import { type CountRange, type CountRow, NEAR } from '../keys/partition-count';
import type { KeyReport, Load } from '../keys/report';
import type { Shares } from '../keys/spread';
import { type BarChart, type Block, percent, roughBytes, roughly, type Table } from './blocks';
import { exportSentences } from './export-findings';
import { fleetTables, hottestTable, lookAlikeTable, moveTable } from './key-tables';
import { type Period, periodFor, recordsIn } from './periods';

/** Every load in a report has the period that suits today's busiest partition, so that the loads can be compared. */
const periodOf = ({ perSecond, busiestShare }: KeyReport): Period =>
  periodFor(busiestShare * (perSecond?.records ?? 0));

/** A share of the records, with the rate that it comes to if that is known. */
function loadText(report: KeyReport, { records, bytes }: Shares): string {
  const { perSecond } = report;
  const period = periodOf(report);
  const rates =
    perSecond &&
    `${recordsIn(period, records * perSecond.records)} and ${roughBytes(bytes * perSecond.bytes * period.seconds)} ${period.words}`;
  return `${percent(records)} of the records${rates ? ` (${rates})` : ''}`;
}

const busiestOf = ({ busiestShare, busiestByteShare }: Load | CountRow): Shares => ({
  records: busiestShare,
  bytes: busiestByteShare,
});

function isOverCapacity({ capacity, perSecond }: KeyReport, { records, bytes }: Shares): boolean {
  if (!perSecond) return false;
  return (
    records * perSecond.records > (capacity?.records ?? Infinity) ||
    bytes * perSecond.bytes > (capacity?.bytes ?? Infinity)
  );
}

export const keyNotes = ({ caveats, refused, firstRefusal }: KeyReport): string[] => [
  ...caveats,
  ...(refused > 0 ? [`the producer would refuse ${counted(refused, 'record')}. ${firstRefusal}`] : []),
];

export function todaySentences(report: KeyReport): string[] {
  const { partitions, keyless, records, floor, refused, disagreement, hottest } = report;
  if (refused === records) return ['The producer would refuse every record.'];
  if (floor.records === 0)
    return [
      'No key decides where these records go, so the client spreads them by its own rule, and no partition count is better than another.',
    ];
  const [split, whole] = [percent(floor.records), percent((hottest[0]?.count ?? 0) / records)];
  return [
    `Today, with ${counted(partitions, 'partition')}, the busiest takes ${loadText(report, busiestOf(report))}.`,
    disagreement && split !== whole
      ? `The hottest key alone puts ${split} on one partition while the clients disagree, and ${whole} once they agree.`
      : `The hottest key alone puts ${split} on one partition, and no number of partitions gets below that.`,
    ...(keyless > 0
      ? [`The shares assume an even spread for ${counted(keyless, 'record')} whose partition is not chosen by a key.`]
      : []),
  ];
}

const COUNTS_NAMED = 4;

/** People round a count up, but a larger one can put two hot keys together. */
function roundingSentences(report: KeyReport, { skews, best }: CountRange): string[] {
  const behind = skews
    .filter((row) => row.partitions > best && isOverCapacity(report, busiestOf(row)))
    .map(({ partitions }) => String(partitions));
  if (behind.length === 0) return [];
  const named =
    behind.length > COUNTS_NAMED
      ? [...behind.slice(0, COUNTS_NAMED - 1), `${behind.length - COUNTS_NAMED + 1} others`]
      : behind;
  return [`A larger count is not always enough: a consumer falls behind at ${listed(named)}.`];
}

/** The chart shows only records, so it cannot explain a count that the bytes decided. */
function byteSentences({ skews, best, floor }: CountRange): string[] {
  const row = skews.find(({ busiestShare }) => busiestShare <= floor.records * NEAR);
  if (!row || row.partitions === best) return [];
  return [
    `By records alone ${row.partitions} would do, but there the busiest takes ${percent(row.busiestByteShare)} of the bytes, and no key has more than ${percent(floor.bytes)}.`,
  ];
}

/** The first sentence is the answer. */
export function countSentences(report: KeyReport): string[] {
  const { range, capacity, perSecond, alignedClient } = report;
  if (!range) return [];
  const { best, reason, skews, floor, client } = range;
  const row = skews.find(({ partitions }) => partitions === best)!;
  const load = loadText(report, { records: row.busiestShare, bytes: row.busiestByteShare });
  const span = `from ${skews[0]!.partitions} to ${skews.at(-1)!.partitions}`;
  const hasCapacity = (capacity?.records ?? capacity?.bytes) !== undefined;
  const placing = client === alignedClient ? `once every client places keys as ${client} does` : `all on ${client}`;
  const busiest = `With ${best}${client ? `, ${placing}` : ''}, the busiest takes ${load}.`;
  if (reason === 'fits')
    return [
      `The smallest count at which one consumer keeps up with every partition is ${best}.`,
      busiest,
      ...roundingSentences(report, range),
    ];
  const answer =
    reason === 'floor'
      ? `The smallest count that comes within 10% of the hottest key's own load is ${best}.`
      : `No count ${span} comes near the hottest key's own load. The smallest that comes near the best of them is ${best}.`;
  const answers = [answer, busiest, ...(reason === 'floor' ? byteSentences(range) : [])];
  if (!hasCapacity) return answers;
  if (!perSecond)
    return [...answers, 'The records have no times, so give a rate to hold them against what one consumer can take.'];
  const shortfall = isOverCapacity(report, floor)
    ? 'No partition count is enough: the hottest key alone is more than one consumer can take.'
    : `At no count ${span} does one consumer keep up with the busiest partition.`;
  return [shortfall, ...answers];
}

export function moveSentences({ moves, keys, records, partitions }: KeyReport): string[] {
  if (!moves || keys === 0) return [];
  const count =
    moves.partitions === partitions
      ? `On the same ${counted(partitions, 'partition')}`
      : `Going from ${counted(partitions, 'partition')} to ${moves.partitions}`;
  const plan = `${count}${moves.client ? `, all on ${moves.client}` : ''}`;
  const shrinking =
    moves.partitions < partitions ? ['A topic cannot lose partitions, so this plan needs a new topic.'] : [];
  if (moves.keys === 0) return [`${plan}, no key would move.`, ...shrinking];
  return [
    `${plan}, ${withCommas(moves.keys)} of ${counted(keys, 'key')} would move, with ${percent(moves.records / records)} of the records.`,
    ...shrinking,
    "A moved key's new records can be read before its older ones, until the consumers have caught up in its old partition.",
    'To keep every order, pause the producers and let the consumers catch up before the change.',
  ];
}

const splitName = ({ salt, splitBy }: NonNullable<KeyReport['split']>): string =>
  salt ? `salted ${salt} ways` : `joined with ${splitBy}`;

export function splitSentences(report: KeyReport): string[] {
  const { split } = report;
  if (!split) return [];
  const order = split.salt
    ? 'no longer keep any order among themselves'
    : `keep their order only within each ${split.splitBy}`;
  return [
    `With ${counted(split.hotKeys.length, 'hot key')} ${splitName(split)}, the busiest of ${counted(split.partitions, 'partition')} takes ${loadText(report, busiestOf(split))}.`,
    ...(split.busiestShare >= (report.moves ?? report).busiestShare
      ? ['That is no better than without the split.']
      : []),
    `The records of a split key ${order}.`,
  ];
}

export function fleetSentences({ disagreement, keys, records }: KeyReport): string[] {
  if (!disagreement) return [];
  const hashless = disagreement.clients.filter(({ hash }) => hash === null).map(({ client }) => client);
  return [
    `${withCommas(disagreement.keys)} of ${counted(keys, 'key')}, with ${percent(disagreement.records / records)} of the records, go to more than one partition, and so have no order.`,
    ...(hashless.length > 0
      ? [`As set up, ${listed(hashless)} ${hashless.length > 1 ? 'ignore' : 'ignores'} keys.`]
      : []),
  ];
}

export interface Scenario {
  name: string;
  load: Load;
}

export function scenariosOf(report: KeyReport): Scenario[] {
  const { moves, split } = report;
  const plan = `Plan${moves?.client ? `, all on ${moves.client}` : ''}`;
  return [
    { name: 'Today', load: report },
    ...(moves ? [{ name: plan, load: moves }] : []),
    ...(split ? [{ name: `${plan}, hot keys ${splitName(split)}`, load: split }] : []),
  ];
}

export function scenarioTable(report: KeyReport): Table {
  const { perSecond, capacity, totalBytes } = report;
  const { seconds, symbol } = periodOf(report);
  const isJudged = perSecond && (capacity?.records ?? capacity?.bytes) !== undefined;
  return {
    label: 'The busiest partition',
    head: [
      'Case',
      'Partitions',
      'Of records',
      'Of bytes',
      ...(perSecond ? [`Records/${symbol}`, `Bytes/${symbol}`] : []),
      ...(isJudged ? ['One consumer'] : []),
    ],
    textColumns: [0, 6],
    rows: scenariosOf(report).map(({ name, load }) => [
      name,
      String(load.partitions),
      percent(load.busiestShare),
      totalBytes > 0 ? percent(load.busiestByteShare) : '',
      ...(perSecond
        ? [
            roughly(load.busiestShare * perSecond.records * seconds),
            roughBytes(load.busiestByteShare * perSecond.bytes * seconds),
          ]
        : []),
      ...(isJudged ? [isOverCapacity(report, busiestOf(load)) ? 'falls behind' : 'keeps up'] : []),
    ]),
  };
}

export function spreadCharts(report: KeyReport): BarChart[] {
  const scenarios = scenariosOf(report);
  const top = Math.max(...scenarios.map(({ load }) => load.busiestShare));
  return scenarios.map(({ name, load: { counts, partitions, busiestShare } }) => {
    const busiest = counts.indexOf(Math.max(...counts));
    // Every partition has the same part of the keyless records, which the busiest one's share already includes.
    const shares = counts.map((count) => Math.max(0, busiestShare - (counts[busiest]! - count) / report.records));
    return {
      label: `${name}: records in each of ${counted(partitions, 'partition')}`,
      top,
      bars: shares.map((share, index) => ({
        label: String(index),
        value: share,
        text: percent(share),
        isMarked: index === busiest,
      })),
    };
  });
}

export function countChart({ range, capacity, perSecond, partitions }: KeyReport): BarChart | undefined {
  if (!range) return undefined;
  // If the counts are tried with another client, none of them is today's load.
  const today = range.client ? undefined : partitions;
  // The first few counts would flatten all the others, so the chart leaves out those that are far above the marked ones.
  const isMarked = ({ partitions }: CountRow): boolean => partitions === range.best || partitions === today;
  const ceiling = 2 * Math.max(...range.skews.filter(isMarked).map(({ busiestShare }) => busiestShare));
  const rows = range.skews.slice(range.skews.findIndex(({ busiestShare }) => busiestShare <= ceiling));
  const top = Math.max(...rows.map(({ busiestShare }) => busiestShare));
  const limit = perSecond && capacity?.records ? capacity.records / perSecond.records : Infinity;
  return {
    label: `The busiest partition's share of the records, by partition count${range.client ? `, all on ${range.client}` : ''}`,
    levels: [
      { value: range.floor.records, text: 'hottest key' },
      ...(limit <= top ? [{ value: limit, text: 'one consumer' }] : []),
    ],
    bars: rows.map((row) => ({
      label: String(row.partitions),
      value: row.busiestShare,
      text: `${row.partitions === today ? 'today ' : ''}${percent(row.busiestShare)}`,
      isMarked: isMarked(row),
    })),
  };
}

export function keyBlocks(report: KeyReport): Block[] {
  const { disagreement, floor } = report;
  const tables = (...all: Table[]): Block[] => all.filter(({ rows }) => rows.length > 0).map((table) => ({ table }));
  const charts = [countChart(report) ?? [], floor.records > 0 ? spreadCharts(report) : []].flat();
  return [
    { sentences: exportSentences(report) },
    { heading: 'How many partitions?' },
    { sentences: [...countSentences(report), ...todaySentences(report)] },
    ...tables(scenarioTable(report)),
    ...charts.map((chart) => ({ chart })),
    { sentences: [...moveSentences(report), ...splitSentences(report)] },
    ...tables(hottestTable(report), moveTable(report), lookAlikeTable(report)),
    ...(disagreement
      ? [
          { heading: 'Do the clients agree?' },
          { sentences: fleetSentences(report) },
          ...tables(...fleetTables(disagreement)),
        ]
      : []),
  ];
}
