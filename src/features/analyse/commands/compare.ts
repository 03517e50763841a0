import { NO_COSTS } from '../../../cluster/costs';
import { COST_OPTIONS, costsFrom } from '../../../engine/lab/costs';
import { namedCluster, namedTopic, SYSTEM } from '../../../engine/lab/operands';
import { LIMIT_OPTION, READING_OPTIONS, SUMMARY_OPTIONS } from '../../../engine/workload/options';
import { WorkloadReader } from '../../../engine/workload/reader';
import { refuseSummary, tapeOf } from '../../../engine/workload/tape';
import { type Call, type Command, command } from '../../../shell/command';
import { DURATION } from '../../../shell/duration';
import { DECIMAL, flag, oneOf, option, repeated, TEXT, type ValueType, wholeNumber } from '../../../shell/options';
import { note } from '../../../shell/process';
import { printLines } from '../../../shell/streams';
import { plainTable } from '../../../shell/table';
import { LIMITS } from '../../../sim/limits';
import { type Task, yieldToHost } from '../../../sim/task';
import { UserError } from '../../../sim/user-error';
import { counted, withCommas } from '../../../sim/words';
import { arrivalsOf } from '../compare/arrivals';
import { DAY_MS, DEFAULT_RETENTION_DAYS, projectionOf } from '../compare/projection';
import { clusterCommandOf, type Setup, Setups } from '../compare/setup';
import { tapeOfTopic } from '../compare/topic-tape';
import { type Experiment, runTrial, variedSetup } from '../compare/trial';
import {
  everyVariation,
  repeatsBaseline,
  resultRows,
  splitValues,
  type TrialResult,
  TYPICAL_COSTS,
  tooManyRuns,
  VARIABLE_NAMES,
  VARIABLES,
  type Variable,
} from '../compare/variations';
import { csvLine } from '../csv';
import { rateOf } from '../keys/report';
import { reportOf } from '../report/report';
import { type Comparison, timeDoubts, verdictOf } from '../report/setting-findings';
import { factsOf, type WorkloadFacts } from '../workload-facts';
import { checkAboveZero, noteMissedExport, openWorkload, SHARED_OPTIONS, sourceName } from './shared-options';

const axisType = (setups: Setups): ValueType<[Variable, string[]]> => ({
  parse(text) {
    const [given, values] = text.split(/=(.*)/s);
    const name = oneOf(VARIABLE_NAMES).parse(given!);
    const texts = values === undefined ? VARIABLES[name].usual : splitValues(values);
    return [name, (texts.length > 0 ? texts : ['']).map((value) => setups.checkedValue(name, value))];
  },
});

const LEADERS: ValueType<number[]> = { parse: (text) => text.split(',').map(wholeNumber(0, LIMITS.brokers - 1).parse) };

const optionTable = (setups: Setups) => ({
  vary: repeated('--vary <NAME[=A,B]>', axisType(setups), {
    help: `Try these values, or some usual ones, of one of ${VARIABLE_NAMES.join(', ')}. Several give every mix`,
  }),
  ...SHARED_OPTIONS,
  ...SUMMARY_OPTIONS,
  limit: LIMIT_OPTION,
  awaitEach: flag('--await-each', { help: 'Wait for the answer to each record before sending the next' }),
  partitions: option('--partitions <N>', wholeNumber(1, LIMITS.partitionsPerTopic), { help: 'How many the topic has' }),
  replicas: option('--replicas <N>', wholeNumber(1, LIMITS.brokers), { help: 'How many each partition has' }),
  leaders: option('--leaders <A,B>', LEADERS, {
    help: "Which broker leads each partition, counting from 0. Kafka's clients send to one broker's partitions together",
  }),
  topicArgument: repeated('--topic-argument <ARGUMENT>', TEXT, {
    help: 'One more argument for the command that creates the topic, such as --config=compression.type=zstd',
  }),
  maxLatency: option('--max-latency <DURATION>', DURATION, {
    help: 'Name the run that stores the least while every record is acknowledged sooner than this',
  }),
  ...COST_OPTIONS,
  retentionDays: option('--retention-days <N>', DECIMAL, { help: 'For the projection: how long records are kept' }),
  consumerGroups: option('--consumer-groups <N>', wholeNumber(0, 1000), { help: 'For the projection', default: '1' }),
  diskPrice: option('--disk-price <PRICE>', DECIMAL, { help: 'For a GB that is kept for a month' }),
  networkPrice: option('--network-price <PRICE>', DECIMAL, { help: 'For a GB that is moved' }),
  json: flag('--json', { help: 'Print one line of JSON for each run', conflicts: ['csv'] }),
  csv: flag('--csv', { help: 'Print CSV' }),
});

type CompareCall = Call<ReturnType<typeof optionTable>>;

interface Subject extends Experiment {
  facts?: WorkloadFacts;
  retentionMs?: number;
}

const withOptions = (setup: Setup, options: CompareCall['options']): Setup => ({
  ...setup,
  partitions: options.partitions ?? setup.partitions,
  replicas: options.replicas ?? setup.replicas,
  leaders: options.leaders ?? setup.leaders,
  topicArguments: [...setup.topicArguments, ...options.topicArgument],
  settings: { ...setup.settings, ...Object.fromEntries(options.settings) },
  fleet: options.fleet,
});

function* subjectOf(call: CompareCall, setups: Setups): Task<Subject> {
  const { options } = call;
  const { file, rate, awaitEach, limit = Infinity } = options;
  const cluster = yield* namedCluster(call);
  const { world } = cluster;
  const costs = costsFrom(options, world.uplink.costs === NO_COSTS ? TYPICAL_COSTS : world.uplink.costs);
  const common = { world, costs, rate, awaitEach, setups };
  if (call.operands[1] === undefined) {
    const reader = new WorkloadReader(yield* openWorkload(file, call), sourceName(file), options);
    const tape = yield* tapeOf(reader, limit, yieldToHost);
    noteMissedExport(reader, call);
    const partitions = options.partitions ?? reader.partitionCount;
    const setup = withOptions(setups.inCluster(cluster, undefined, {}), { ...options, partitions });
    return { ...common, setup, tape, facts: factsOf(reader, { records: tape.available, spanMs: tape.spanMs }) };
  }
  if ([...call.given.keys()].some((name) => name in READING_OPTIONS))
    throw new UserError('Give a topic or a file, not both. A topic has its records and keys already.', 2);
  const topic = yield* namedTopic(call);
  const setup = withOptions(setups.ofTopic(topic), options);
  const retentionMs = setups.rulesOf(cluster.system).retentionMs(topic);
  return { ...common, setup, retentionMs, tape: yield* tapeOfTopic(topic, limit, yieldToHost) };
}

/** A mix of values that the producer refuses, such as a codec that the topic forbids, is noted and left out. */
function* runAll(subject: Subject, call: CompareCall): Task<TrialResult[]> {
  const baseline = yield* runTrial(subject, subject.setup, yieldToHost);
  const results = [baseline];
  for (const variation of everyVariation(call.options.vary)) {
    const setup = variedSetup(subject, baseline, variation);
    try {
      const result = yield* runTrial(subject, setup, yieldToHost);
      // A program finds a run by its place among the lines of JSON, so those keep every mix.
      if (call.options.json || !repeatsBaseline(result, baseline)) results.push(result);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      note(
        call,
        `${Object.entries(variation)
          .map((pair) => pair.join(' '))
          .join(', ')} was left out: ${error.message}`,
      );
    }
  }
  return results;
}

function comparisonOf(
  { tape, costs, setup, retentionMs }: Subject,
  results: TrialResult[],
  { options }: CompareCall,
): Comparison {
  const { vary, maxLatency, consumerGroups, diskPrice, networkPrice } = options;
  const recordsPerSecond = options.rate ?? rateOf(tape.available, tape.spanMs);
  const retentionDays = options.retentionDays ?? (retentionMs ? retentionMs / DAY_MS : DEFAULT_RETENTION_DAYS);
  const { replicas } = setup;
  return {
    results,
    names: vary.map(([name]) => name),
    maxLatencyMs: maxLatency,
    costs,
    available: tape.available,
    arrivals: options.rate ? undefined : arrivalsOf(tape.playedTimes),
    outlook: recordsPerSecond
      ? { recordsPerSecond, replicas, retentionDays, consumerGroups, diskPrice, networkPrice }
      : undefined,
  };
}

const MEASURE_HEADS = ['BYTES', 'REQUESTS', 'PER-BATCH', 'P50-MS', 'P99-MS', 'MAX-MS', 'FAILED'];
const PROJECTION_HEADS = ['NETWORK-A-DAY', 'DISK-A-DAY', 'DISK', 'COST-A-MONTH'];
const PROJECTION_OPTIONS = ['retentionDays', 'consumerGroups', 'diskPrice', 'networkPrice', 'replicas'] as const;

/** The table has the projection only if one of its options was given. */
function linesOf(comparison: Comparison, { given }: CompareCall): string[] {
  const { results, names, maxLatencyMs } = comparison;
  const outlook = PROJECTION_OPTIONS.some((name) => given.has(name)) ? comparison.outlook : undefined;
  const projected = results.map((result) => (outlook ? Object.values(projectionOf(result, outlook)) : []));
  const table = plainTable([
    [...names.map((name) => name.toUpperCase()), ...MEASURE_HEADS, ...PROJECTION_HEADS.slice(0, projected[0]!.length)],
    ...results.map((result, index) => [
      ...names.map((name) => result.setup[name]),
      ...[result.storedBytes, result.requests, result.recordsPerBatch, result.p50Ms, result.p99Ms, result.maxMs],
      ...[result.failed, ...projected[index]!, index === 0 ? '(as it is)' : ''],
    ]),
  ]);
  if (maxLatencyMs === undefined) return table;
  const { best, sentences } = verdictOf(comparison);
  // The table shows the saving already.
  return [...table, ...sentences.filter((_, index) => !best || index !== 1)];
}

function jsonLinesOf(comparison: Comparison): string[] {
  const { results, outlook } = comparison;
  const { best } = verdictOf(comparison);
  return results.map((result, index) =>
    JSON.stringify({
      ...result,
      isBaseline: index === 0,
      isBest: result === best,
      projection: outlook && projectionOf(result, outlook),
    }),
  );
}

function checkOptions({ options }: CompareCall): void {
  const names = options.vary.map(([name]) => name);
  if (names.length === 0) throw new UserError('Say what to change, such as --vary codec or --vary linger=0,100.', 2);
  if (new Set(names).size < names.length) throw new UserError('Give all the values of a setting in one --vary.', 2);
  const excess = tooManyRuns(options.vary);
  if (excess) throw new UserError(excess, 2);
  checkAboveZero(SHARED_OPTIONS, options, 'rate');
  refuseSummary(options);
}

function remarkOn({ tape, costs }: Experiment, comparison: Comparison, call: CompareCall): void {
  const { results, outlook } = comparison;
  const { maxLatency, markdown, json, csv } = call.options;
  for (const remark of tape.notes) note(call, remark);
  if (tape.count < tape.available)
    note(call, `the first ${withCommas(tape.count)} of ${counted(tape.available, 'record')} were sent`);
  for (const failure of new Set(results.flatMap(({ firstFailure }) => firstFailure ?? []))) note(call, failure);
  if (!outlook && PROJECTION_OPTIONS.some((name) => call.given.has(name)))
    note(call, 'the records have no times, so nothing is projected over a day. Give --rate');
  const doubts = timeDoubts(comparison).join(' ');
  const printsVerdict = markdown || (maxLatency !== undefined && !json && !csv);
  if (doubts && !printsVerdict) note(call, doubts[0]!.toLowerCase() + doubts.slice(1, -1));
  const link = costs.megabytesPerSecond ? `${costs.megabytesPerSecond} MB/s` : 'no limit on bandwidth';
  note(call, `latencies are modelled, with ${link} and ${costs.requestMs} ms a request`);
}

const compareCommand = (setups: Setups): Command =>
  command({
    summary: "Send a topic's input again, or a file, with settings changed",
    operands: [
      SYSTEM,
      { name: 'TOPIC', help: 'Without one, the records are a file or standard input', optional: true },
    ],
    options: optionTable(setups),
    *run(call) {
      const { json, csv, markdown } = call.options;
      checkOptions(call);
      const subject = yield* subjectOf(call, setups);
      const comparison = comparisonOf(subject, yield* runAll(subject, call), call);
      remarkOn(subject, comparison, call);
      if (markdown) {
        const commands = [clusterCommandOf(subject.setup), ['lab', 'compare', ...call.args]];
        printLines(call.stdout, [reportOf({ facts: subject.facts, comparison, commands }, false).trimEnd()]);
      } else if (csv) printLines(call.stdout, resultRows(comparison.results).map(csvLine));
      else printLines(call.stdout, json ? jsonLinesOf(comparison) : linesOf(comparison, call));
    },
  });

export const loadCompareCommand = async (): Promise<Command> => compareCommand(await Setups.load());
