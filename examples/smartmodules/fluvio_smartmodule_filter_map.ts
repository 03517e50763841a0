// Halves even numbers and drops odd ones.
import { Batch, Bytes, Kind } from './sdk';

export { alloc } from './sdk';

export function filter_map(pointer: usize, _length: i32, _version: i32): i32 {
  const batch = new Batch(pointer, Kind.FilterMap);
  while (batch.next()) {
    if (!batch.value.isInteger) return batch.fail('the value is not a whole number');
    const number = batch.value.toInteger();
    if (number % 2 === 0) batch.emit(Bytes.of((number / 2).toString()));
  }
  return batch.finish();
}
