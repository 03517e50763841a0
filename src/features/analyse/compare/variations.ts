// Lists what a comparison can vary, in words that suit every system. The page imports this file too, so it imports
// little.
import type { Costs } from '../../../cluster/costs';
import { UserError } from '../../../sim/user-error';
import { CODEC_NAMES } from '../../../wire/codecs/codec';

export const VARIABLES = {
  codec: { label: 'Codec', usual: [...CODEC_NAMES] },
  linger: { label: 'Linger', unit: 'ms', usual: ['0', '5', '20', '50', '100', '150', '250'] },
  'batch-size': { label: 'Batch size', unit: 'B', usual: ['1024', '4096', '16384', '65536', '262144'] },
  partitions: { label: 'Partitions', usual: ['1', '3', '6', '12', '24'] },
  acks: { label: 'Acks', usual: ['0', '1', 'all'] },
  system: { label: 'System', usual: ['fluvio', 'kafka'] },
  client: { label: 'Client', usual: ['java', 'librdkafka', 'sarama', 'kafkajs'] },
} satisfies Record<string, { label: string; unit?: string; usual: string[] }>;

export type Variable = keyof typeof VARIABLES;
export type Variation = Partial<Record<Variable, string>>;

export const VARIABLE_NAMES = Object.keys(VARIABLES) as Variable[];
const MAX_TRIALS = 200;

/**
 * These costs model a 100 Mbit/s link and one core's rough speed for each codec. They show only the shape of a
 * trade-off.
 */
export const TYPICAL_COSTS: Costs = {
  megabytesPerSecond: 12.5,
  requestMs: 0.2,
  nanosPerByte: { none: 0, gzip: 30, snappy: 2, lz4: 2, zstd: 5 },
};

/** Real links and processors may well be this many times slower or faster than the model's. */
export const COST_DOUBT = 2;
/** Real clients were found to store within this share of the simulated bytes, so a smaller difference proves nothing. */
export const BYTE_DOUBT = 0.05;

/** `1,000` would be read as the two values 1 and 000, which nobody means. */
export function splitValues(text: string): string[] {
  const values = text
    .split(/[,;]|\s+(?=\d)/)
    .map((value) => value.trim())
    .filter(Boolean);
  const grouped = /\d+,0\d\d\b|\b(16,384|32,768|65,536|131,072|262,144|524,288)\b/.exec(text);
  if (grouped) throw new UserError(`A comma separates values, so write ${grouped[0]} without it.`, 2);
  return values;
}

export type Axes = readonly (readonly [Variable, readonly string[]])[];

const runCount = (axes: Axes): number => axes.reduce((runs, [, values]) => runs * values.length, 1);

export const tooManyRuns = (axes: Axes): string | undefined =>
  runCount(axes) > MAX_TRIALS ? `That is more than the limit of ${MAX_TRIALS} runs.` : undefined;

export const everyVariation = (axes: Axes): Variation[] =>
  axes.reduce<Variation[]>(
    (made, [name, values]) => made.flatMap((variation) => values.map((value) => ({ ...variation, [name]: value }))),
    [{}],
  );

export interface Measures {
  records: number;
  failed: number;
  storedBytes: number;
  requests: number;
  recordsPerBatch: number;
  /** Latency runs from when the application had a record until its acknowledgement. */
  p50Ms: number;
  p99Ms: number;
  maxMs: number;
}

export interface TrialResult extends Measures {
  /** These are the values that the producer really ran with. */
  setup: Required<Variation>;
  /** Counts the records stored in each partition. */
  counts: number[];
  /** The batches as the producers sent them. A topic's own codec or a module makes this differ from what is stored. */
  sentBytes: number;
  /** The longest latency if every cost were `COST_DOUBT` times less, and so many times more. */
  maxMsRange: [number, number];
  firstFailure?: string;
}

const MEASURE_NAMES = [
  'storedBytes',
  'requests',
  'recordsPerBatch',
  'p50Ms',
  'p99Ms',
  'maxMs',
  'records',
  'failed',
] as const;

/**
 * Finds the run that stores the least among those that deliver every record within the limit. A tie goes to the
 * quicker.
 */
export const smallestWithin = (results: readonly TrialResult[], limitMs = Infinity): TrialResult | undefined =>
  results
    .filter(({ failed, maxMs }) => failed === 0 && maxMs < limitMs)
    .sort((a, b) => a.storedBytes - b.storedBytes || a.maxMs - b.maxMs)[0];

/** A mix of values may be the present settings, and then its run would only repeat the first row. */
export const repeatsBaseline = (result: TrialResult, baseline: TrialResult | undefined): boolean =>
  result !== baseline && JSON.stringify(result) === JSON.stringify(baseline);

export const resultRows = (results: readonly TrialResult[]): (string | number)[][] => [
  [...VARIABLE_NAMES, ...MEASURE_NAMES],
  ...results.map((result) => [
    ...VARIABLE_NAMES.map((name) => result.setup[name]),
    ...MEASURE_NAMES.map((name) => result[name]),
  ]),
];

export const describedSetup = ({ setup }: TrialResult, names: readonly Variable[]): string =>
  names.map((name) => `${name.replace('-', ' ')} ${withUnit(name, setup[name])}`).join(', ');

/** A setup has slashes between the values of clients whose defaults differ. */
export function withUnit(name: Variable, value: string): string {
  const variable = VARIABLES[name];
  const values = value.replaceAll('/', ' or ');
  return 'unit' in variable ? `${values} ${variable.unit}` : values;
}
