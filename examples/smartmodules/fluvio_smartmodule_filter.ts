// Keeps the values that contain the parameter `key`, which is "a" unless it is given.
import { Batch, Bytes, Kind, parameter } from './sdk';

export { alloc } from './sdk';

let wanted = new Bytes(0, 0);

export function init(pointer: usize, _length: i32, _version: i32): i32 {
  wanted = parameter(pointer, 'key', 'a');
  return 0;
}

function isWanted(value: Bytes): bool {
  for (let index = 0; index <= value.length; index++) if (value.holdsAt(index, wanted)) return true;
  return false;
}

export function filter(pointer: usize, _length: i32, _version: i32): i32 {
  const batch = new Batch(pointer, Kind.Filter);
  while (batch.next()) if (isWanted(batch.value)) batch.emit(batch.value);
  return batch.finish();
}
