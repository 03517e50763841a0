import { stampPosition } from '../wire/batch-header';
import type { Entry } from './log';

/** Returns an entry as it lies on disk. Copies of a batch share their bytes, so the position is stamped only now. */
export function storedBytes({ packed, baseOffset, leaderEpoch }: Entry): Uint8Array {
  const bytes = packed.bytes.slice();
  stampPosition(bytes, baseOffset, leaderEpoch);
  return bytes;
}
