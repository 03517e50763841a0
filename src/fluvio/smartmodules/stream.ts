// Passes a consumer's stream through SmartModules. Follows crates/fluvio-spu/src/services/public/stream_fetch.rs.
import type { Log } from '../../cluster/log';
import type { RecordPrinter } from '../../cluster/print-records';
import { StoredRecords } from '../../cluster/stored-records';
import { emitWritten } from '../../shell/emit-written';
import type { Output } from '../../shell/streams';
import { type Task, yieldToHost } from '../../sim/task';
import { NO_CODEC } from '../../wire/codecs/codec';
import { SlabAllocator } from '../../wire/slab';
import { ByteWriter } from '../../wire/writer';
import type { FluvioPartition } from '../server/partition';
import { SpuError } from './module';
import type { Chain, Pipeline } from './pipeline';
import { inputFrom, repack } from './records';

/**
 * Reads as `LogReader` does. It keeps one chain for the whole stream, so a module's state carries over between batches.
 */
export class TransformedReader {
  private readonly firstOffset: number;
  private readonly slabs = new SlabAllocator();
  private readonly text = new ByteWriter();
  private chain: Chain | undefined;

  constructor(
    public offset: number,
    private readonly partition: FluvioPartition,
    private readonly pipeline: Pipeline,
    private readonly options: { fetchBytes: number; stopsAtEnd: boolean },
    /** Is told where the real consumer would do something worse. */
    private readonly remark: (text: string) => void,
  ) {
    this.firstOffset = offset;
  }

  *open(): Task {
    this.chain = yield* this.pipeline.open(this.partition);
  }

  /** The SPU merges a fetch's results into one batch, whose records are then numbered by their place in it. */
  *print(log: Log, limit: number, printer: RecordPrinter, output: Output): Task<boolean> {
    let fetch: { nextOffset: number; bytes: number } | undefined;
    for (const entry of log.read(this.offset, limit)) {
      entry.readAt ??= this.partition.topic.cluster.world.scheduler.now;
      const { records, failure } = this.pipeline.process(this.chain!, inputFrom(entry.packed, entry.baseOffset));
      this.offset = entry.nextOffset;
      if (records.count > 0) {
        const overflows = fetch !== undefined && fetch.bytes + records.bytes.length > this.options.fetchBytes;
        if (overflows)
          this.remark(
            'a real SPU runs the module twice on a batch that overflows a fetch, so an aggregate would count it twice.',
          );
        if (!fetch || overflows) fetch = { nextOffset: entry.baseOffset, bytes: 0 };
        const packed = repack(records, entry.packed.count, NO_CODEC, this.slabs);
        const stored = new StoredRecords({ ...entry, packed, baseOffset: fetch.nextOffset });
        fetch.nextOffset += records.count;
        fetch.bytes += records.bytes.length;
        let isWanted = true;
        while (isWanted && stored.next(this.firstOffset)) isWanted = printer(stored, this.text);
        if (!isWanted) this.offset = stored.offset + 1;
        yield* emitWritten(output, this.text);
        if (!isWanted) return false;
      } else {
        if (this.options.stopsAtEnd && !failure && entry.baseOffset <= this.firstOffset)
          this.remark('the module dropped all of the first batch, at which the real consumer with -d waits for ever.');
        yield* yieldToHost();
      }
      if (failure) throw new SpuError(failure);
    }
    this.offset = Math.max(this.offset, limit);
    return true;
  }
}
