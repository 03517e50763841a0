// Defines everything that a user's work holds. The page's document has this same type, so a link, a file, an autosave
// and an undo step cannot leave a field out. Once a version is released, a change here needs a new version and a
// migration.
import * as v from 'valibot';
import { COLOUR_COUNT } from '../../cluster/palette';
import { SYSTEM_NAMES } from '../../cluster/system-names';
import type { Scenario, Step } from '../../engine/scenario';
// biome-ignore lint/style/noRestrictedImports: a scenario file stores the name of one of Kafka's deserializers
import { FORMATS } from '../../kafka/serializers/classes';

/** A record's timestamp would not be a valid date after this moment. */
const LATEST_MS = 8e15;
const LATEST_START_MS = 1e14;

export const isBase64 = (text: unknown): text is string =>
  typeof text === 'string' && text.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(text);

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_MS));
const words = v.pipe(v.array(v.string()), v.nonEmpty());
const text = v.string();
const base64 = v.pipe(
  text,
  v.check((input) => isBase64(input)),
);
const flag = v.boolean();
const system = v.picklist(SYSTEM_NAMES);
/** The reader turns each file's text or base64 into bytes before the schema sees it. */
const bytes = v.custom<Uint8Array>((input) => input instanceof Uint8Array);

const allOptional = <Fields extends v.ObjectEntries>(fields: Fields) => v.partial(v.strictObject(fields));

const step = <const Kind extends Step['kind'], Fields extends v.ObjectEntries>(kind: Kind, fields: Fields) =>
  v.strictObject({ at: time, event: v.optional(count), kind: v.literal(kind), ...fields });

const STEP = v.variant('kind', [
  step('type', { text }),
  step('ctrl-c', {}),
  step('ctrl-d', {}),
  step('script', { text }),
  step('cue', { text }),
  step('next', {}),
  step('file', { name: text, bytes }),
  step('run', { argv: words, job: v.optional(text), from: v.optional(words) }),
  step('input', { job: text, text }),
  step('input-file', { job: text, name: text }),
  step('end', { job: text }),
  step('kill', { job: text }),
  step('serve', {
    startedAt: v.pipe(count, v.maxValue(LATEST_START_MS)),
    memoryBytes: count,
    linkMs: v.optional(time),
  }),
  step('exec', { id: count, text, base64: v.optional(base64) }),
  step('exec-interrupt', { id: count }),
  step('connect', { id: count, broker: count, host: text }),
  step('request', { id: count, base64 }),
  step('disconnect', { id: count }),
]);

/** Holds the records in one system's producer panel, and how they are read. A field that is absent has its default. */
const RECORDS = allOptional({
  text,
  keyMode: v.picklist(['none', 'fixed', 'separator']),
  key: text,
  separator: text,
  shape: v.picklist(['lines', 'raw', 'json']),
  awaitEach: flag,
  /** Which fields of a table, of JSON objects or of an export make up each record. */
  fields: v.strictObject({
    inputFormat: v.picklist(['csv', 'json', 'kcat', 'console']),
    ...allOptional({ keyFields: v.array(text), valueField: v.array(text), timeField: text, join: text }).entries,
    ...allOptional({ noKey: flag, noTimes: flag, noHeader: flag, recordsColumn: text, bytesColumn: text }).entries,
    partitionField: v.optional(text),
    isFinal: v.optional(v.literal(false)),
    dateOrder: v.optional(v.picklist(['day-first', 'month-first'])),
  }),
  /** Records a second. */
  rate: amount,
  /** An attached file replaces `text`. Its bytes are kept as they came, and `encoding` says how to read them. */
  attachment: v.strictObject({ name: text, bytes, encoding: v.optional(text) }),
});

/** This is the prediction that was chosen, or -1 if there was none. */
const GUESS = v.pipe(v.number(), v.safeInteger(), v.minValue(-1));

/** Holds what a learner has predicted and answered in one system's version of a lesson. */
const ANSWERED = allOptional({
  /** Has an entry for each step whose run was watched and then left, by the step's number. It holds the step's `guess`. */
  guesses: v.record(text, GUESS),
  /** Holds the `guess` of each experiment that was left before its run had been watched. */
  untestedGuesses: v.record(text, GUESS),
  /** Holds what was typed or chosen in each challenge, by the number of its step. */
  answers: v.record(text, text),
});

/** Records how far a learner is in the lesson. The fields from `guess` on are about the present step. */
const PROGRESS = v.strictObject({
  step: count,
  /** This is the learner's system, which the lesson follows if it can. */
  system: v.optional(system),
  /** Holds the ids of the lessons that are played in turn. */
  list: v.optional(v.array(text)),
  ...ANSWERED.entries,
  /** Holds the guesses and answers that the learner gave in the lesson's other systems. */
  elsewhere: v.optional(v.record(system, ANSWERED)),
  guess: v.optional(GUESS),
  /** The knob had this position in the latest run. */
  knob: v.optional(count),
  /** This is the answer that was last run. */
  tried: v.optional(text),
  isRunning: v.optional(flag),
  /** The runs at these positions of the knob have played to their end. */
  watched: v.optional(v.array(count)),
});

/** The focus is what the user wants to look at. The engine resolves it against the present moment. */
const FOCUS = allOptional({
  system,
  topics: v.record(system, text),
  partition: count,
  /** The consumer starts at one offset for every partition, or at one for each. */
  from: v.union([count, v.array(count)]),
  member: v.strictObject({ group: text, name: text }),
  committedOnly: flag,
  isolation: v.picklist(['read_uncommitted', 'read_committed', 'both']),
  format: v.picklist(['text', 'json', 'hex']),
  deserializer: v.picklist(FORMATS),
  selection: v.strictObject({ partition: count, offset: count, broker: v.optional(count), order: v.optional(count) }),
  search: text,
  /** These say which key is read from a Venice store, and which of the store's listings is shown. */
  key: text,
  listing: v.picklist(['store', 'realTime', 'version']),
});

/** The layout says which parts of the page are open. */
const LAYOUT = allOptional({
  hasTerminal: flag,
  showsInternal: flag,
  hasDetails: flag,
  hasAnalysis: flag,
  arrangement: v.picklist(['partition', 'broker']),
  tab: v.picklist(['record', 'events', 'groups', 'ledger', 'charts']),
  fate: v.picklist(['failed', 'abandoned', 'lost', 'duplicated', 'reordered']),
  /** The partition table is sorted by this column. */
  tableOrder: v.strictObject({
    id: v.picklist(['topic', 'partition', 'leader', 'replicas', 'status', 'inSync', 'sizeBytes', 'hw', 'leo']),
    desc: flag,
  }),
  /** This pane fills the whole page. */
  expanded: v.picklist(['producer', 'flow', 'partitions', 'terminal', 'consumer', 'details']),
  /** The folds with these titles are open. */
  folds: v.array(text),
});

const axis = v.strictObject({ name: text, values: text });

/** The choices made in Analyse. An absent one follows the topic, the records or a default. */
const ANALYSIS = allOptional({
  /** Send uses the fleet too. It is written as `--fleet` takes it. */
  fleets: v.record(system, text),
  partitions: count,
  replicas: count,
  consumerRecords: amount,
  consumerMegabytes: amount,
  mostPartitions: count,
  planPartitions: count,
  planClient: text,
  /** The producers as they were before a row was opened in the playground, which changes them. */
  beforeOpening: v.record(system, v.strictObject({ settings: v.record(text, text), fleet: v.optional(text) })),
  split: allOptional({ salt: count, splitBy: text }),
  axes: v.array(axis),
  recordLimit: count,
  /** Null stands for no limit. */
  latencyLimitMs: v.nullable(amount),
  costs: v.strictObject({ megabytesPerSecond: amount, requestMs: amount, nanosPerByte: v.record(text, amount) }),
  retentionDays: amount,
  consumerGroups: count,
  diskPrice: amount,
  networkPrice: amount,
  reportsKeys: flag,
});

export const WORK = v.strictObject({
  seed: v.pipe(count, v.maxValue(2 ** 32 - 1)),
  steps: v.array(STEP),
  ...allOptional({
    predatesLimits: flag,
    /** The scenario opens at this position, or at its last step if there is none. Its timeline runs to `furthestAt`. */
    position: v.strictObject({ at: time, steps: count, furthestAt: v.optional(time) }),
    /** This is set while a new scenario is still playing to its end, and so has no position yet. */
    playsToEnd: flag,
    isPaused: flag,
    /** The digest is a hash of the outcome at `position`. */
    digest: text,
    colours: v.record(text, v.pipe(count, v.maxValue(COLOUR_COUNT - 1))),
    records: v.record(system, RECORDS),
    /** Holds the producer settings that the user changed, for each system. */
    settings: v.record(system, v.record(text, text)),
    /** Holds the files that are written in the producer panel, such as a schema. */
    files: v.record(text, text),
    /** Holds what is typed in the terminal and not yet entered. */
    commandLine: text,
    /** Holds the Markdown of the lesson that is being played. */
    lesson: text,
    progress: PROGRESS,
    /** Holds the Markdown in the editor for one's own lesson. */
    lessonDraft: text,
    analysis: ANALYSIS,
    focus: FOCUS,
    layout: LAYOUT,
  }).entries,
});

export type WorkFields = v.InferOutput<typeof WORK>;

/** This is all that a link, a scenario file or an autosave carries. */
export interface WholeWork extends Omit<WorkFields, keyof Scenario> {
  scenario: Scenario;
}
