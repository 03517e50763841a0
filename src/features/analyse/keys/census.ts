// One pass over a workload. What is kept grows with its distinct keys, and not with its records.
import type { InputForm } from '../../../cluster/producer';
import { type Member, sizeOf } from '../../../engine/workload/fleet';
import { readEvery, type WorkloadReader } from '../../../engine/workload/reader';
import type { Task } from '../../../sim/task';
import { KeyIndex } from '../../../wire/key-index';
import { Span } from '../../../wire/span';
import type { Pause } from '../../panel/long-query';
import { Origins } from './origins';
import { WaitingRecords } from './waiting-records';

const SAMPLED_RECORDS = 5;
const SAMPLED_BYTES = 160;
const NO_KEY = new Span();

export interface SampleRecord {
  line: number;
  key: string | null;
  value: string | null;
  timeMs?: number;
  records: number;
  bytes: number;
}

/** Counts records and bytes by key and by the client that sends them. Row 0 is for records without a key. */
export class Census {
  records = 0;
  /** Of keys and values, before any serializer. */
  bytes = 0;
  firstMs = Infinity;
  lastMs = -Infinity;
  keyForm: InputForm = 'line';
  readonly sample: SampleRecord[] = [];
  /** For each row and each member of the fleet, its records and then its bytes. */
  loads = new Float64Array(0);
  /** Undefined unless the workload is an export that names its records' partitions. */
  origins: Origins | undefined;
  readonly stride: number;
  private readonly keys = new KeyIndex();
  /** The member that each instance belongs to. */
  private readonly members: number[];
  private readonly waiting = new WaitingRecords();
  private tailMs = 0;
  private turn = 0;
  private hasKey = false;

  constructor(private readonly fleet: readonly Pick<Member, 'instances'>[]) {
    this.stride = 2 * fleet.length;
    this.members = fleet.flatMap(({ instances }, member) => Array<number>(instances).fill(member));
    this.loads = new Float64Array(1024 * this.stride);
  }

  get keyCount(): number {
    return this.keys.count;
  }

  get rowCount(): number {
    return this.keys.count + 1;
  }

  /** From the first record to the last, if any time lies between them. */
  get spanMs(): number | undefined {
    const spanMs = this.lastMs + this.tailMs - this.firstMs;
    return spanMs > 0 ? spanMs : undefined;
  }

  /** The span is reused by the next call. */
  key(row: number): Span {
    return row === 0 ? NO_KEY : this.keys.key(row - 1);
  }

  recordsOf(row: number): number {
    return this.sumOf(row * this.stride);
  }

  bytesOf(row: number): number {
    return this.sumOf(row * this.stride + 1);
  }

  /** The loads by key are whole only after `settle`. */
  add(reader: WorkloadReader): void {
    const { record, timeMs } = reader;
    this.waiting.add(reader);
    if (reader.partition >= 0) this.origins ??= new Origins(reader.names!.key.join().toLowerCase() === 'key');
    this.records += reader.weight;
    this.bytes += reader.bytes;
    if (timeMs < this.firstMs) this.firstMs = timeMs;
    if (timeMs > this.lastMs) this.lastMs = timeMs;
    this.tailMs = reader.times.tailMs;
    if (!this.hasKey && !record.key.isNull) {
      this.hasKey = true;
      this.keyForm = record.keyForm;
    }
    if (this.sample.length < SAMPLED_RECORDS) this.addToSample(reader);
    if (this.waiting.isFull) this.settle();
  }

  settle(): void {
    const { waiting, keys } = this;
    keys.prefetch(waiting.hashes);
    for (let at = 0; at < waiting.count; at++) {
      const key = waiting.key(at);
      const row = key.isNull ? 0 : keys.add(key, waiting.hashes[at]) + 1;
      this.load(row, waiting.weights[at]!, waiting.bytes[at]!);
      if (waiting.partitions[at]! >= 0) this.origins!.add(row, waiting.partitions[at]!, waiting.weights[at]!);
    }
    waiting.clear();
  }

  /** The rows of the keys that weigh most. Among equals, the first to appear comes first. */
  hottest(
    limit: number,
    isWanted: (row: number) => boolean = () => true,
    measure: 'records' | 'bytes' = 'records',
  ): number[] {
    const weightOf = (row: number): number => this.sumOf(row * this.stride + (measure === 'bytes' ? 1 : 0));
    const best: number[] = [];
    for (let row = 1, least = -1; row < this.rowCount; row++) {
      const weight = weightOf(row);
      if (weight <= least || !isWanted(row)) continue;
      best.splice(best.findLastIndex((other) => weightOf(other) >= weight) + 1, 0, row);
      if (best.length > limit) best.pop();
      if (best.length === limit) least = weightOf(best.at(-1)!);
    }
    return best;
  }

  private load(row: number, weight: number, bytes: number): void {
    const { members, stride } = this;
    if ((row + 1) * stride > this.loads.length) this.grow();
    const { loads } = this;
    if (weight === 1) {
      const at = row * stride + 2 * members[this.turn]!;
      loads[at]!++;
      loads[at + 1]! += bytes;
      if (++this.turn === members.length) this.turn = 0;
    } else {
      for (const [member, { instances }] of this.fleet.entries()) {
        loads[row * stride + 2 * member]! += (weight * instances) / members.length;
        loads[row * stride + 2 * member + 1]! += (bytes * instances) / members.length;
      }
    }
  }

  private sumOf(first: number): number {
    let sum = 0;
    for (let at = first; at < first + this.stride; at += 2) sum += this.loads[at]!;
    return Math.round(sum);
  }

  private addToSample({ record: { key, value }, rows, hasTimes, timeMs, weight, bytes }: WorkloadReader): void {
    const texts = { key: key.toText(SAMPLED_BYTES), value: value.toText(SAMPLED_BYTES) };
    this.sample.push({ line: rows.line, ...texts, timeMs: hasTimes ? timeMs : undefined, records: weight, bytes });
  }

  private grow(): void {
    const larger = new Float64Array(2 * this.loads.length);
    larger.set(this.loads);
    this.loads = larger;
  }
}

export function* censusOf(reader: WorkloadReader, fleet: readonly Member[], pause: Pause): Task<Census> {
  // Every instance of a lone client places a key alike, so their number makes no difference.
  const census = new Census(sizeOf(fleet) === fleet[0]!.instances ? [{ instances: 1 }] : fleet);
  yield* readEvery(reader, () => census.add(reader), pause);
  census.settle();
  return census;
}
