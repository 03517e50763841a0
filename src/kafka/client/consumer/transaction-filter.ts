// Tells which fetched batches a consumer must not deliver. Follows CompletedFetch.
import { readAttributes, readHeader } from '../../../wire/batch-header';
import { CONTROL, TRANSACTIONAL } from '../../batch-format';
import type { FetchedBatch, PartitionFetchResponse } from '../../protocol/fetch';

/** Serves one partition's part of one Fetch response, whose batches it must be shown in order. */
export class TransactionFilter {
  /** The aborted transactions that have not yet begun, the next one last. */
  private coming: { producerId: number; firstOffset: number }[] | undefined;
  /** The producers whose present transaction is an aborted one. */
  private aborted: Set<number> | undefined;

  constructor(private readonly response: PartitionFetchResponse) {}

  /** Every consumer skips markers. Only a `read_committed` one is told which transactions were aborted. */
  skips({ baseOffset, bytes }: FetchedBatch): boolean {
    if (!(readAttributes(bytes) & TRANSACTIONAL)) return false;
    // Most responses hold no transaction, so these are made only for one that does.
    this.coming ??= (this.response.abortedTransactions ?? []).toSorted((a, b) => b.firstOffset - a.firstOffset);
    this.aborted ??= new Set();
    const { coming, aborted } = this;
    const { attributes, producerId, lastOffsetDelta } = readHeader(bytes);
    while (coming.length > 0 && coming.at(-1)!.firstOffset <= baseOffset + lastOffsetDelta)
      aborted.add(coming.pop()!.producerId);
    if (!(attributes & CONTROL)) return aborted.has(producerId);
    aborted.delete(producerId);
    return true;
  }
}
