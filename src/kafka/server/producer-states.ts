// What a leader remembers of idempotent producers. Follows ProducerAppendInfo.
import type { Entry, Log } from '../../cluster/log';
import type { BatchHeader } from '../../wire/batch-header';
import { OUT_OF_ORDER, type ProduceError, STALE_EPOCH } from '../errors';

export const REMEMBERED_BATCHES = 5;

interface ProducerState {
  epoch: number;
  latest: { baseSequence: number; nextSequence: number; entry: Entry }[];
}

export class ProducerStates {
  private readonly byId = new Map<number, ProducerState>();

  constructor(private readonly log: Log) {
    for (const entry of log.entries) this.remember(entry);
  }

  remember(entry: Entry): void {
    const { producerId, producerEpoch: epoch, baseSequence, lastOffsetDelta } = entry.packed.header;
    if (producerId < 0) return;
    if (this.byId.get(producerId)?.epoch !== epoch) this.byId.set(producerId, { epoch, latest: [] });
    const { latest } = this.byId.get(producerId)!;
    latest.push({ baseSequence, nextSequence: baseSequence + lastOffsetDelta + 1, entry });
    if (latest.length > REMEMBERED_BATCHES) latest.shift();
  }

  /** The stored batch that this one repeats, or why it is out of turn, or nothing if it may be appended. */
  judge({ producerId, producerEpoch, baseSequence, lastOffsetDelta }: BatchHeader): Entry | ProduceError | undefined {
    if (producerId < 0) return undefined;
    const state = this.byId.get(producerId);
    // Kafka lets any unknown producer start anywhere. Here that holds only where retention may have erased its past,
    // since `lab drop` can lose a first request and deliver the second, which TCP cannot.
    if (!state && this.log.startOffset > 0) return undefined;
    if (!state || producerEpoch > state.epoch) return baseSequence === 0 ? undefined : OUT_OF_ORDER;
    if (producerEpoch < state.epoch) return STALE_EPOCH;
    if (baseSequence === state.latest.at(-1)!.nextSequence) return undefined;
    const nextSequence = baseSequence + lastOffsetDelta + 1;
    const twin = state.latest.find(
      (known) => known.baseSequence === baseSequence && known.nextSequence === nextSequence,
    );
    return twin?.entry ?? OUT_OF_ORDER;
  }

  /** The cleaner keeps such a batch even when empty, for the sequence number in its header. */
  isLastOfProducer({ packed, order }: Entry): boolean {
    return this.byId.get(packed.header.producerId)?.latest.at(-1)?.entry.order === order;
  }
}
