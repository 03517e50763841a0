import { type Entry, Log, type SegmentRules } from '../../cluster/log';

export interface EpochEnd {
  epoch: number;
  endOffset: number;
}

/** A log that knows where each leader epoch began, which is how replicas find where they part. */
export class KafkaLog extends Log {
  private epochs: { epoch: number; startOffset: number }[] = [];

  get lastEpoch(): number | undefined {
    return this.epochs.at(-1)?.epoch;
  }

  /** The largest epoch here that is not above `epoch`, and where it ends. */
  endOfEpoch(epoch: number): EpochEnd {
    const index = this.epochs.findLastIndex((known) => known.epoch <= epoch);
    return {
      epoch: this.epochs[index]?.epoch ?? epoch,
      endOffset: this.epochs[index + 1]?.startOffset ?? this.endOffset,
    };
  }

  override append(entry: Entry, rules: SegmentRules): void {
    if (entry.leaderEpoch !== this.lastEpoch)
      this.epochs.push({ epoch: entry.leaderEpoch, startOffset: entry.baseOffset });
    super.append(entry, rules);
  }

  override truncate(offset: number): Entry[] {
    const removed = super.truncate(offset);
    this.epochs = this.epochs.filter(({ startOffset }) => startOffset < this.endOffset);
    return removed;
  }

  override restartAt(offset: number): void {
    super.restartAt(offset);
    this.epochs = [];
  }
}
