import type { CodecName } from '../wire/codecs/codec';
import type { Batch } from './batch';

/** What sending takes, beyond the link's own millisecond. */
export interface Costs {
  /** 0 is no limit. */
  megabytesPerSecond: number;
  requestMs: number;
  /** For each byte that goes into the codec. */
  nanosPerByte: Partial<Record<CodecName, number>>;
}

export const NO_COSTS: Costs = { megabytesPerSecond: 0, requestMs: 0, nanosPerByte: {} };

/** The producers' side of the network. It compresses and sends one request at a time. */
export class Uplink {
  costs = NO_COSTS;
  requests = 0;
  private busyUntil = 0;

  /** The whole milliseconds until this request has left. Fractions add up while requests queue. */
  admit(batches: readonly Batch[], now: number): number {
    const { megabytesPerSecond, requestMs, nanosPerByte } = this.costs;
    this.requests++;
    this.busyUntil = Math.max(this.busyUntil, now) + requestMs;
    for (const { packed, plainBytes, attempts } of batches) {
      if (attempts === 1) this.busyUntil += (plainBytes * (nanosPerByte[packed!.codec.name] ?? 0)) / 1e6;
      if (megabytesPerSecond > 0) this.busyUntil += packed!.bytes.length / (megabytesPerSecond * 1000);
    }
    return Math.floor(this.busyUntil - now);
  }
}
