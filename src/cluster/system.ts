import type { Operand } from '../shell/arguments';
import type { OptionTable, OptionValues } from '../shell/options';
import type { Task } from '../sim/task';
import type { Cluster } from './cluster';
import type { Explanation } from './explanation';
import type { Happening } from './journal';
import type { KeyRule } from './line-parser';
import type { OutgoingRecord, Producer } from './producer';
import type { Partition, Topic } from './topic';
import type { TransactionView } from './transactions';
import type { World } from './world';

/**
 * What a producer would do with a record: name a partition, draw one (null), or refuse it (the error). A producer that
 * reads its own lines throws a UserError for one that is no record at all.
 */
export type Forecast = (record: OutgoingRecord) => number | null | string;

export interface InputRule extends KeyRule {
  raw?: boolean;
  file: string;
}

/** One row of a producer's effective configuration. */
export interface EffectiveSetting {
  name: string;
  value: string;
  /** `absent` is a setting of the panel that the chosen client does not have. */
  source: 'default' | 'given' | 'topic' | 'changed silently' | 'unused' | 'absent';
  /** A default has a reason only if it is not the one that its field declares. */
  why?: string;
  /** A sentence for a setting that the producer obeys and the broker then overrules. */
  overruled?: string;
}

/** A producer's settings, checked. Making one changes nothing, so the page can ask at each keystroke. */
export interface ProducerPlan {
  open(): Task<Producer>;
  /** Carries on from the state of `running`, and uses up none of it. */
  forecast(running?: Producer): Forecast;
  /**
   * The real tool's arguments for the same job, in the groups that may share a line, and how it would act otherwise.
   * `stdin` is the file to show after `<`, for a tool that reads nothing else.
   */
  realCommand(input: InputRule): { groups: string[][]; stdin?: string; differences: string[] };
  readonly settings: readonly EffectiveSetting[];
}

/** A setting as the producer panel shows it. */
export interface Field {
  /** Whether its value decides the defaults of the other fields. */
  setsDefaults?: boolean;
  name: string;
  label: string;
  help: string;
  initial: string;
  /** Whether it is on the first screen. The others are under More settings. */
  isCommon?: boolean;
  /** The fold of More settings that it is in, if any. */
  fold?: string;
  choices?: readonly string[];
  /** Values that a slider steps through. Others can be typed. */
  stops?: readonly string[];
  unit?: string;
  /** What can be typed, for a field that takes more than a whole number. */
  format?: string;
}

/** What a consumer prints for a stored key or value. */
export interface ReadText {
  /** The value, or the error's message. */
  text: string | null;
  isError: boolean;
  /** The id of the registered schema that the bytes name, if they name one. */
  schemaId?: number;
  /** Whether the bytes are part of one of the system's own records, which the text describes. */
  isSystemRecord?: boolean;
}

/** Reads a stored key or value. `deserializer` is one of the system's own names for a format. */
export type Reader = (bytes: Uint8Array, deserializer?: string) => ReadText;

/** Where `lab produce` differs from one system to another. Every part is optional. */
export interface ProduceRules {
  summary?: string;
  operand?: Operand;
  /** The help for `--json`, if the producer reads JSON lines itself, in a format of its own. */
  ownJsonHelp?: string;
  /** Whether its producer can write in transactions, and to other topics than its own. */
  hasTransactions?: boolean;
  /** Adapts a record that was read from a JSON line, or throws a `UserError` if the system cannot hold it. */
  checkJsonRecord?(record: OutgoingRecord): void;
  /** Calls `onBatched` for each record, in a producer whose records join their batch only after `send` has returned. */
  watchBatching?(producer: Producer, onBatched: (timestamp: number) => void): void;
  /** Gives the notes to print before the producer opens. */
  notesBefore?(plan: ProducerPlan): string[];
  /** Gives the notes to print after the producer has closed. */
  notesAfter?(producer: Producer): string[];
}

/** Why a partition stands still, where the reason is one of the system's own rules. */
export interface Wait {
  /** The sentence's first words, if they name a failure. */
  failure?: string;
  sentence: string;
  why: string;
  /** How long until the periodic check that ends the wait. Such a check does not move the clock by itself. */
  remainingMs?: number;
}

export interface TransactingProducer {
  serial: number;
  isClosed: boolean;
  transaction?: TransactionView;
}

/** `news` has just happened, and `state` goes on until something ends it. */
export interface TransactionStory {
  news?: Wait & { happening: Happening };
  state?: Wait;
}

/** What `lab` and the page need of a system. */
export interface System<Table extends OptionTable = OptionTable> {
  clusterIn(world: World): Cluster;
  /** The option of `lab cluster` that sizes this system. Without it, that is `brokers`. */
  readonly sizeOption?: 'brokers' | 'regions';
  /** Makes the reader for a system that has serializers. Without one, bytes are read as text. */
  readerIn?(world: World): Reader;
  /** Writes a partition's replicas as the system's own tool lists them. Without it, all their ids are listed. */
  replicasText?(partition: Partition): string;
  readonly produceRules?: ProduceRules;
  /** What `lab produce` takes for this system, beside the options about its input. */
  readonly producerOptions: Table;
  planProducer(world: World, topic: string, options: OptionValues<Table>): Task<ProducerPlan>;
  /** The options for one client of a fleet. A client does without a setting that only others in the fleet have. */
  optionsInFleet?(options: OptionValues<Table>, client: string, clients: readonly string[]): OptionValues<Table>;
  fields(cluster: Cluster): Field[];
  /** The `lab produce` arguments for one field's value, among the `others` that were given. A blank field has none. */
  fieldArguments(name: string, value: string, others?: Record<string, string>): string[];
  /** Gives lines for the producer panel that fit what this world holds, if its usual ones do not. */
  fittingSamples?(world: World): string | undefined;
  /** Picks the topic to show for a wish, in a system whose page is about something larger than one topic. */
  resolveTopic?(world: World, wish: string, shownBefore: string): string;
  /** Explains a wait that comes from the system's own timers or settings. */
  waitOf?(partition: Partition): Wait | undefined;
  /** Explains what one of the system's own topics is for. */
  internalStory?(topic: Topic): Explanation;
  /** Explains what the transactions of a topic's producers are doing. `isFresh` tells whether a happening is still news. */
  transactionStory?(
    topic: Topic,
    producers: readonly TransactingProducer[],
    isFresh: (happening: Happening) => boolean,
  ): TransactionStory;
  /** The real commands behind the page's controls. */
  createTopicCommand(name: string, partitions: number, replicas: number): string[];
  growTopicCommand(name: string, from: number, to: number): string[];
}

/** What `lab produce` needs of a system. */
export type Producing<Table extends OptionTable = OptionTable> = Pick<
  System<Table>,
  'clusterIn' | 'produceRules' | 'producerOptions' | 'planProducer'
>;
