// Runs the SmartModules that one command asked for, as an SPU does. Follows crates/fluvio-spu/src/smartengine.
import type { Batch } from '../../cluster/batch';
import { StoredRecords } from '../../cluster/stored-records';
import { CodeError, outOfMemory, SANDBOX_LIMITS, StoppedError } from '../../sandbox/limits';
import type { HostEnvironment } from '../../sandbox/metered-instance';
import { Random } from '../../sim/random';
import { fromHost, type Task } from '../../sim/task';
import { total } from '../../sim/total';
import { counted } from '../../sim/words';
import type { PackedBatch } from '../../wire/packed-batch';
import { MAX_BATCH_BYTES } from '../batch-format';
import type { FluvioCluster } from '../cluster';
import type { FluvioPartition } from '../server/partition';
import { isBuiltIn } from './built-in';
import { loadModule } from './load';
import {
  isScriptName,
  type Lookback,
  type ModuleFactory,
  type ModuleFile,
  type ModuleInput,
  type ModuleInstance,
  type ModuleOutput,
  SpuError,
} from './module';
import type { SmartModuleOptions } from './options';
import { inputFrom, NO_TIMESTAMP, RecordsBuilder, repack } from './records';
import { type Step, stepsInFile, stepsInLines } from './transforms';

/** A chain has one instance of each step's module. */
export type Chain = ModuleInstance[];

/**
 * This much of each instance's memory is not counted, because a Rust module barely touches its 1 MiB stack and a
 * consumer may need a thousand instances.
 */
const UNCOUNTED_BYTES = 1.25 * 2 ** 20;
const TOO_MUCH_OUTPUT = 'it made more than 32 MiB of one batch, and was stopped';

/**
 * Collects the records for `look_back`. The SPU selects them by offset delta, although consumers number records by
 * position.
 */
function recentRecords({ lastLeader: { log, hw }, topic }: FluvioPartition, { last, ageMs }: Lookback): ModuleInput {
  const from = last === 0 && ageMs !== undefined ? 0 : hw - last;
  const since = topic.cluster.world.scheduler.timestamp - (ageMs ?? Infinity);
  const recent = new RecordsBuilder();
  for (const entry of log.read(from, hw)) {
    const { maxTimestamp } = entry.packed;
    if (maxTimestamp < since && maxTimestamp !== NO_TIMESTAMP) continue;
    for (const stored = new StoredRecords(entry); stored.next(); ) {
      const { record } = stored;
      if (entry.baseOffset + record.offsetDelta >= from && stored.timestamp >= since)
        recent.add(record, record.timestampDelta, record.offsetDelta);
    }
  }
  return { records: recent.records, baseOffset: 0, baseTimestamp: 0 };
}

export class Pipeline {
  private readonly factories = new Map<ModuleFile | string, Promise<ModuleFactory>>();
  private readonly instances = new Set<ModuleInstance>();
  private readonly environment: HostEnvironment;
  /** Once a module has been stopped at a limit, later batches get the same error without running it. */
  private stop: SpuError | undefined;

  constructor(
    private readonly cluster: FluvioCluster,
    private readonly steps: readonly Step[],
    /** This is a module that is sent with each request, and not stored in the cluster. */
    private readonly file?: ModuleFile,
  ) {
    const { scheduler, seed } = cluster.world;
    const random = new Random(seed, `smartmodule ${scheduler.now}`);
    this.environment = { now: () => scheduler.timestamp, random: () => random.fraction() };
  }

  static *of(cluster: FluvioCluster, options: SmartModuleOptions): Task<Pipeline> {
    const { smartmodule, smartmodulePath: path, transforms, transformsLine, aggregateInitial = '' } = options;
    const { files } = cluster.world;
    if (transformsLine.length > 0) return new Pipeline(cluster, stepsInLines(transformsLine));
    if (transforms !== undefined) {
      const isInline = cluster.behaviour.takesInlineTransform && /^\s*\{/.test(transforms);
      return new Pipeline(cluster, isInline ? stepsInLines([transforms]) : yield* stepsInFile(transforms, files));
    }
    const params = new Map(options.params.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]));
    const file = path === undefined ? undefined : { name: path, bytes: yield* files.read(path) };
    return new Pipeline(cluster, [{ uses: smartmodule ?? '', params, initialAccumulator: aggregateInitial }], file);
  }

  /** Says what a real cluster would need in order to run the same modules. */
  get differences(): string[] {
    const hasScript = this.steps.some((step) => isScriptName(this.fileOf(step)?.name ?? ''));
    const builtIn = new Set(
      this.steps
        .map(({ uses }) => uses)
        .filter(isBuiltIn)
        .map((uses) => uses.split('@')[0]),
    );
    return [
      ...(hasScript ? ['A real SPU runs only WebAssembly SmartModules, not JavaScript.'] : []),
      ...[...builtIn].map((name) => `A real cluster needs ${name} installed first. Here it is built in.`),
    ];
  }

  /** Makes a chain, and runs each module's `init` and `look_back`. Throws an `SpuError`. */
  *open(partition: FluvioPartition): Task<Chain> {
    if (this.stop) throw this.stop;
    const missing = this.steps.find((step) => !this.fileOf(step) && !isBuiltIn(step.uses));
    if (missing) throw new SpuError(`SmartModule ${missing.uses} was not found`);
    const chain: Chain = [];
    let wording = (text: string): string => `Error initializing ${text} SmartModule Chain`;
    try {
      for (const step of this.steps) {
        const file = this.fileOf(step);
        const key = file ?? step.uses;
        if (!this.factories.has(key)) this.factories.set(key, loadModule(step.uses, file, this.environment));
        chain.push((yield* fromHost(this.factories.get(key)!))(step));
        this.instances.add(chain.at(-1)!);
        this.checkMemory();
      }
      wording = (text) => `SmartModule look_back error: ${text}`;
      for (const [index, { lookback }] of this.steps.entries())
        if (lookback) chain[index]!.lookBack?.(recentRecords(partition, lookback));
      return chain;
    } catch (error) {
      this.close(chain);
      throw this.reworded(error, wording);
    }
  }

  /** Each module's output is the next one's input. Throws an `SpuError`, but not for a record that a module refuses. */
  process(chain: Chain, input: ModuleInput): ModuleOutput {
    if (this.stop) throw this.stop;
    let output: ModuleOutput = { records: input.records };
    try {
      for (const instance of chain) {
        output = instance.process({ ...input, records: output.records });
        this.checkMemory();
        if (output.records.bytes.length > MAX_BATCH_BYTES) throw new StoppedError(TOO_MUCH_OUTPUT);
        if (output.failure) return { ...output, failure: `SmartModule transform error ${output.failure}` };
      }
    } catch (error) {
      throw this.reworded(error, (text) => `Other error: smartmodule chain failed: ${text}`);
    }
    return output;
  }

  close(chain: Chain): void {
    for (const instance of chain) {
      instance.close?.();
      this.instances.delete(instance);
    }
  }

  /** Returns what the leader stores in place of `batch`, or an error. Every batch gets a new chain. */
  *transform(batch: Batch, partition: FluvioPartition): Task<PackedBatch | string> {
    const { count, packed } = batch;
    let chain: Chain = [];
    try {
      chain = yield* this.open(partition);
      const records = this.rewrite(chain, packed!, batch, partition);
      if (typeof records === 'string') return records;
      partition.logEvent('change', () =>
        records.count === count
          ? `The SmartModule runs on a batch of ${counted(count, 'record')}, and only its output is stored.`
          : `The SmartModule turns ${counted(count, 'record')} into ${records.count}. ${records.count > 0 ? `LEO still moves by ${count}.` : 'Nothing is written.'}`,
      );
      return records;
    } catch (error) {
      if (error instanceof SpuError) return error.message;
      throw error;
    } finally {
      this.close(chain);
    }
  }

  /** Runs `chain` on `packed`, which is what is left of `batch` so far. Returns a new batch, or the module's error. */
  rewrite(chain: Chain, packed: PackedBatch, batch: Batch, partition: FluvioPartition): PackedBatch | string {
    // The producer has no offsets yet, so it sends the last offset delta in place of a base offset.
    const { records, failure } = this.process(chain, inputFrom(packed, batch.count - 1));
    if (failure) return failure;
    if (records.count === 0) batch.remains = null;
    if (batch.attempts === 1) partition.removedRecords += Math.max(0, packed.count - records.count);
    return repack(records, batch.count, packed.codec, this.cluster.world.slabs);
  }

  private fileOf({ uses }: Step): ModuleFile | undefined {
    return this.file ?? this.cluster.smartModules.get(uses);
  }

  private checkMemory(): void {
    const held = total(this.instances, ({ memoryBytes }) => Math.max(0, memoryBytes - UNCOUNTED_BYTES));
    if (held > SANDBOX_LIMITS.memoryBytes) throw outOfMemory();
  }

  private reworded(error: unknown, wording: (text: string) => string): unknown {
    if (!(error instanceof CodeError)) return error;
    const reworded = new SpuError(wording(error.message));
    if (error instanceof StoppedError) this.stop = reworded;
    return reworded;
  }
}
