// Makes a record of each word.
import { Batch, Bytes, Kind } from './sdk';

export { alloc } from './sdk';

export function array_map(pointer: usize, _length: i32, _version: i32): i32 {
  const batch = new Batch(pointer, Kind.ArrayMap);
  const value = batch.value;
  const word = new Bytes(0, 0);
  while (batch.next()) {
    for (let start = 0, end = 0; end <= value.length; end++) {
      if (end < value.length && value.at(end) !== 0x20) continue;
      word.start = value.start + start;
      word.length = end - start;
      if (word.length > 0) batch.emit(word);
      start = end + 1;
    }
  }
  return batch.finish();
}
