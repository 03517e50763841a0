// Turns ASCII letters into capitals.
import { Batch, Kind } from './sdk';

export { alloc } from './sdk';

export function map(pointer: usize, _length: i32, _version: i32): i32 {
  const batch = new Batch(pointer, Kind.Map);
  const value = batch.value;
  while (batch.next()) {
    for (let at = value.start, end = at + value.length; at < end; at++) {
      const byte = load<u8>(at);
      store<u8>(at, byte - ((<u8>(<u8>(byte - 0x61) < 26)) << 5));
    }
    batch.emit(value);
  }
  return batch.finish();
}
