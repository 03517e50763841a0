// Reads the producer panel's records. A large file takes many answers, each with its progress, and reading goes on
// only while the page keeps asking.
import { EXTENSIONS } from '../../../engine/extensions';
import type { QueryContext } from '../../../engine/query';
import { type BlobInput, inputFor } from '../../../engine/workload/blob-input';
import { WorkloadReader } from '../../../engine/workload/reader';
import { NotUtf8Error } from '../../../shell/text-input';
import { fromHost, runApart, type Task } from '../../../sim/task';
import { UserError } from '../../../sim/user-error';
import type { Draft, FieldChoice } from '../../panel/draft';
import type { Pause } from '../../panel/long-query';
import { DAY_MS } from '../compare/projection';
import { fieldOfDays, guessFields } from '../guess-fields';
import type { SampleRecord } from '../keys/census';
import { loadClients } from '../keys/placers';
import { factsOf, type WorkloadFacts } from '../workload-facts';
import { censuses, inputOf, LastResult, type PageInput, recipeOf, takeCensus } from './page-workload';

/** Each answer costs a trip to the page, so a large file is read in about ten. The first is short, to show progress at once. */
const STEPS = { firstBytes: 2 ** 20, leastBytes: 2 ** 23, most: 10 };

/** A census that stops after each part of the file until it is asked to go on. */
class PausingCensus {
  private stopAt = 0;
  private resume = (): void => {};
  private onPause = (): void => {};
  private done: Promise<unknown> | undefined;
  readonly source: BlobInput;
  readonly reader: WorkloadReader;

  constructor(private readonly input: PageInput) {
    this.source = inputFor(input.file, input.reading);
    this.reader = new WorkloadReader(this.source, input.file.name, input.reading);
  }

  async advance(): Promise<void> {
    const paused = new Promise<void>((resolve) => {
      const earlier = this.onPause;
      this.onPause = () => {
        earlier();
        resolve();
      };
    });
    const { size } = this.input.file.blob;
    const isLarge = size > STEPS.leastBytes;
    const stepBytes = isLarge && !this.done ? STEPS.firstBytes : Math.max(STEPS.leastBytes, size / STEPS.most);
    this.stopAt = this.source.progress + stepBytes / size;
    this.resume();
    this.done ??= runApart(takeCensus(this.input, this.reader, this.pause));
    await Promise.race([paused, this.done]);
  }

  private readonly pause: Pause = () =>
    fromHost(
      new Promise<void>((resolve) => {
        if (this.source.progress < this.stopAt || this.source.progress >= 1) return resolve();
        this.resume = resolve;
        this.onPause();
      }),
    );
}

const guesses = new LastResult<Pick<WorkloadAnswer, 'guess' | 'daysField'>>();
const readings = new LastResult<PausingCensus | undefined>();

export interface WorkloadAnswer {
  /** From 0 to 1, while there is more to read. */
  progress?: number;
  error?: string;
  /** Whether the error is one that choosing the file's encoding can mend. */
  isNotUtf8?: boolean;
  facts?: WorkloadFacts;
  sample: SampleRecord[];
  notes: string[];
  fieldNames: string[];
  /** Whether the times are dates such as 03/04/2026, whose order of day and month the user can choose. */
  hasDateOrder?: boolean;
  /** How the start of the records suggests that they should be read, if not as plain lines. */
  guess?: FieldChoice;
  /** A field of dates without a time of day, which the guess does not use. */
  daysField?: string;
  canChooseFields: boolean;
  canCompare: boolean;
  clients: readonly string[];
  /** Those of every system, which a plan can move to. */
  allClients: string[];
  topic: { partitions: number; replicas: number; retentionDays?: number };
}

function* surroundingsOf(input: PageInput, draft: Draft): Task<WorkloadAnswer> {
  const { cluster, clients, canChooseFields, file } = input;
  const topic = cluster.topics.get(draft.topic);
  const rules = yield* fromHost(Promise.resolve(EXTENSIONS[draft.system].compare?.()));
  const { separator } = draft;
  function* guessAnew(): Task<Pick<WorkloadAnswer, 'guess' | 'daysField'>> {
    const guess = yield* guessFields(file, separator);
    return guesses.keep(file, separator, { guess, daysField: yield* fieldOfDays(file, guess) });
  }
  const guessed = guesses.find(file, separator) ?? (yield* guessAnew());
  const retentionMs = topic && rules?.retentionMs(topic);
  return {
    sample: [],
    notes: [],
    fieldNames: [],
    ...(canChooseFields && guessed),
    canChooseFields,
    canCompare: rules !== undefined,
    clients,
    allClients: [...(yield* fromHost(loadClients())).keys()],
    topic: {
      partitions: topic?.partitions.length ?? 1,
      replicas: topic?.partitions[0]?.replicas.length ?? 1,
      retentionDays: retentionMs && retentionMs / DAY_MS,
    },
  };
}

const foundBy = ({ rows, times }: WorkloadReader): Pick<WorkloadAnswer, 'fieldNames' | 'hasDateOrder'> => ({
  fieldNames: rows.fieldNames,
  hasDateOrder: times.order !== undefined,
});

export default async function workload(context: QueryContext, draft: Draft): Promise<WorkloadAnswer> {
  // A fleet that cannot be read is reported by the other questions, and must not hide the controls that mend it.
  const input = await runApart(inputOf(context, draft)).catch(() =>
    runApart(inputOf(context, { ...draft, fleet: undefined })),
  );
  const { file } = input;
  const recipe = recipeOf(input);
  const answer = await runApart(surroundingsOf(input, draft));
  if (!censuses.find(file, recipe)) {
    const reading = readings.find(file, recipe) ?? readings.keep(file, recipe, new PausingCensus(input))!;
    const { reader } = reading;
    try {
      await reading.advance();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { ...answer, error: error.message, isNotUtf8: error instanceof NotUtf8Error, ...foundBy(reader) };
    }
    if (!censuses.find(file, recipe)) return { ...answer, progress: reading.source.progress, ...foundBy(reader) };
    readings.keep(file, recipe, undefined);
  }
  const { census, reader } = censuses.find(file, recipe)!;
  const { records, keyCount: keys, bytes, spanMs, sample } = census;
  const { notes } = reader.rows;
  return { ...answer, facts: factsOf(reader, { records, keys, bytes, spanMs }), sample, notes, ...foundBy(reader) };
}
