// A comparison of settings, in sentences, tables and charts.
import type { Costs } from '../../../cluster/costs';
import { capitalised, counted, listed, withCommas } from '../../../sim/words';
import type { Arrivals } from '../compare/arrivals';
import { DAYS_A_MONTH, type Outlook, projectionOf } from '../compare/projection';
import {
  BYTE_DOUBT,
  COST_DOUBT,
  describedSetup,
  smallestWithin,
  type TrialResult,
  VARIABLES,
  type Variable,
  withUnit,
} from '../compare/variations';
import { type Block, percent, roughBytes, roughly, type Table } from './blocks';
import { periodFor, rateText, recordRateText } from './periods';

export interface Comparison {
  /** The first changes nothing. */
  results: TrialResult[];
  names: Variable[];
  maxLatencyMs?: number;
  costs: Costs;
  /** Absent if the records have neither times nor a rate. */
  outlook?: Outlook;
  /** How many records the workload has, of which each run sends the first. */
  available: number;
  /** Absent if a rate stands in for the records' own times. */
  arrivals?: Arrivals;
}

export interface Verdict {
  /** Absent where the model cannot tell. */
  best?: TrialResult;
  /** The first is the answer. */
  sentences: string[];
}

const RIVALS_NAMED = 2;
/** A run that is so many times slower or faster than the whole workload does not stand for it. */
const RATE_DOUBT = 2;

const isNear = (a: TrialResult, b: TrialResult): boolean =>
  Math.abs(a.storedBytes - b.storedBytes) < BYTE_DOUBT * Math.max(a.storedBytes, b.storedBytes);

function bareVerdictOf({ results, names, maxLatencyMs: limit = Infinity }: Comparison): Verdict {
  const [baseline] = results as [TrialResult];
  const named = (result: TrialResult): string => describedSetup(result, names);
  const within = (words: string): string => (limit < Infinity ? `Under ${limit} ms, ${words}` : capitalised(words));
  const smallest = smallestWithin(results, limit);
  if (!smallest) return { sentences: [within('no run delivers every record.')] };
  const sure = results.filter(({ failed, maxMsRange }) => failed === 0 && maxMsRange[1] < limit);
  const best = smallestWithin(sure);
  if (!best || !isNear(best, smallest)) {
    const [least, most] = smallest.maxMsRange;
    return {
      sentences: [
        `No verdict: ${named(smallest)} stores the least, but the cost model cannot say that it stays under ${limit} ms.`,
        `Its longest latency lies between ${withCommas(least)} and ${withCommas(most)} ms.`,
        ...(best ? [`The smallest that is safely under is ${named(best)}.`] : []),
      ],
    };
  }
  const doubt = `${100 * BYTE_DOUBT}%`;
  if (sure.includes(baseline) && isNear(best, baseline))
    return { sentences: [within(`no run stores clearly less than the present settings: none saves ${doubt}.`)] };
  const change = best.storedBytes / baseline.storedBytes - 1;
  const rivals = [...new Set(sure.filter((result) => isNear(result, best)).map(named))].filter(
    (name) => name !== named(best),
  );
  const tie =
    rivals.length > RIVALS_NAMED
      ? `${counted(rivals.length, 'other run')} come within ${doubt} of it`
      : `It is within ${doubt} of ${rivals.join(' and of ')}`;
  return {
    best,
    sentences: [
      within(`${named(best)} stores the least.`),
      ...(baseline.storedBytes > 0
        ? [`That is ${percent(Math.abs(change))} ${change < 0 ? 'less' : 'more'} than now.`]
        : []),
      ...(rivals.length > 0 ? [`${tie}, which is too close to call for real clients.`] : []),
    ],
  };
}

/** Says why the records' own times may give other batches than the real traffic does. */
export function timeDoubts({
  arrivals: { rounding, perSecond } = {},
  outlook,
  results,
  available,
}: Comparison): string[] {
  if (!outlook) return [];
  const mean = outlook.recordsPerSecond;
  if (rounding)
    return [
      `The times are whole ${rounding.unit}, so about ${withCommas(rounding.recordsAtOnce)} records arrive at once and fill batches that steady traffic would not.`,
      `Give a rate to spread them out. Their mean is ${rateText(mean)}.`,
    ];
  if (!perSecond || results[0]!.records === available || Math.max(perSecond / mean, mean / perSecond) < RATE_DOUBT)
    return [];
  const period = periodFor(Math.min(perSecond, mean));
  return [
    `The runs send only the earliest records, which came at ${rateText(perSecond, period)}, while the mean of all is ${roughly(mean * period.seconds)}.`,
    'Batches depend on the rate, so give one or send more records before you rely on this.',
  ];
}

/** Records that all come at once fill every batch, which flatters each codec and hides what linger does. */
export function verdictOf(comparison: Comparison): Verdict {
  const doubts = timeDoubts(comparison);
  if (doubts.length > 0 && comparison.arrivals?.rounding)
    return { sentences: ['No verdict: the times are too coarse to show how records are batched.', ...doubts] };
  const { best, sentences } = bareVerdictOf(comparison);
  const caution =
    'The records have no times and came all at once, so their batches are as full as can be. Give your rate before you rely on this.';
  return { best, sentences: [...sentences, ...(comparison.outlook ? doubts : [caution])] };
}

const money = (amount: number): string => amount.toLocaleString('en-US', { minimumFractionDigits: 2 });

function changeText({ storedBytes }: TrialResult, baseline: TrialResult): string {
  const change = storedBytes / baseline.storedBytes - 1;
  if (!Number.isFinite(change)) return '';
  return change === 0 ? 'same' : `${change < 0 ? '−' : '+'}${percent(Math.abs(change))}`;
}

/** A tilde marks what rests on the cost model or is projected. The other figures are counted. */
export function runTable({ results, names, outlook }: Comparison): Table {
  const [baseline] = results as [TrialResult];
  const hasCost = outlook && projectionOf(baseline, outlook).costPerMonth !== undefined;
  const hasFailures = results.some(({ failed }) => failed > 0);
  return {
    label: 'Every run',
    head: [
      ...names.map((name) => VARIABLES[name].label),
      ...['Bytes stored', 'Change', 'Per batch', '~p99', '~Longest'],
      ...(outlook ? ['~Network a day', '~Disk a day', '~Disk in all'] : []),
      ...(hasCost ? ['~Cost a month'] : []),
      ...(hasFailures ? ['Failed'] : []),
    ],
    textColumns: names.map((_, column) => column),
    rows: results.map((result) => {
      const day = outlook && projectionOf(result, outlook);
      return [
        ...names.map((name) => withUnit(name, result.setup[name])),
        withCommas(result.storedBytes),
        result === baseline ? 'as it is' : changeText(result, baseline),
        result.recordsPerBatch.toFixed(1),
        ...[result.p99Ms, result.maxMs].map((latency) => `${withCommas(latency)} ms`),
        ...(day ? [day.networkBytesPerDay, day.diskBytesPerDay, day.diskBytes].map(roughBytes) : []),
        ...(hasCost ? [money(day!.costPerMonth!)] : []),
        ...(hasFailures ? [withCommas(result.failed)] : []),
      ];
    }),
  };
}

export function settingAssumptions({ results, names, costs, outlook, available }: Comparison): string[] {
  const { records, setup } = results[0]!;
  const topic = names.includes('partitions') ? '' : ` to ${counted(Number(setup.partitions), 'partition')}`;
  const link = costs.megabytesPerSecond ? `a link of ${costs.megabytesPerSecond} MB/s` : 'a link with no limit';
  const codecs = Object.entries(costs.nanosPerByte).flatMap(([codec, nanos]) =>
    nanos ? `${nanos} ns a byte for ${codec}` : [],
  );
  const prices = [
    outlook?.diskPrice !== undefined && `${outlook.diskPrice} for a GB that is kept for a month`,
    outlook?.networkPrice !== undefined && `${outlook.networkPrice} for a GB that is moved`,
  ].filter((price) => price !== false);
  return [
    `Each run sends ${records < available ? `the earliest ${withCommas(records)} of ` : ''}${counted(available, 'record')}${topic}. Bytes stored and records per batch are exact: they are counted in its real batches, on one replica.`,
    `Figures marked ~ are estimates. Latencies rest on a cost model, in which each instance has ${listed([link, `takes ${costs.requestMs} ms a request`, ...codecs])}. A verdict must hold with costs ${COST_DOUBT} times as high.`,
    outlook
      ? `A day is ${recordRateText(outlook.recordsPerSecond)} throughout, on ${counted(outlook.replicas, 'replica')}, kept for ${counted(outlook.retentionDays, 'day')} and read by ${counted(outlook.consumerGroups, 'consumer group')}. The network carries batches to the leader, to each follower and to each group. Request headers, indexes and compaction are left out.`
      : 'The records have no times and no rate, so they all come at once, and nothing is projected over a day.',
    ...(prices.length > 0 ? [`A month has ${DAYS_A_MONTH} days, and the prices are ${listed(prices)}.`] : []),
  ];
}

export function settingBlocks(comparison: Comparison): Block[] {
  const { results, names } = comparison;
  const { best, sentences } = verdictOf(comparison);
  const bars = results.map((result, index) => ({
    label: index === 0 ? 'as it is' : names.map((name) => withUnit(name, result.setup[name])).join(', '),
    value: result.storedBytes,
    text: roughBytes(result.storedBytes),
    isMarked: result === best,
  }));
  return [
    { heading: 'Which settings?' },
    { sentences },
    { chart: { label: 'Bytes stored', bars }, isSideways: true },
    { table: runTable(comparison) },
  ];
}
