// Replaces each number with the sum so far.
import { Batch, Bytes, Kind } from './sdk';

export { alloc } from './sdk';

export function aggregate(pointer: usize, _length: i32, _version: i32): i32 {
  const batch = new Batch(pointer, Kind.Aggregate);
  let sum: i64 = batch.accumulator.isInteger ? batch.accumulator.toInteger() : 0;
  while (batch.next()) {
    if (!batch.value.isInteger) return batch.fail('the value is not a whole number');
    sum += batch.value.toInteger();
    batch.accumulator = Bytes.of(sum.toString());
    batch.emit(batch.accumulator);
  }
  return batch.finish();
}
