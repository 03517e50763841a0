// The bare send of each system. Fluvio's must hash keys with SipHash, and a browser has no native checksum, so those
// two come from our source. They are the fastest that we know in JavaScript. `bounds` bundles this file.
import { portableCrc32c } from '../src/wire/crc32c';
import { sipHashOfSlice } from '../src/wire/siphash';
import { bareEncodes, murmur2, withRoomAfter } from './bare.mjs';

/** Only the hash's low half chooses the partition, which leaves out a few of Fluvio's divisions. */
function sipHashIn({ bytes }) {
  const key = { bytes, view: new DataView(bytes.buffer), start: 0, length: 0 };
  return (_view, start, length) => {
    key.start = start;
    key.length = length;
    return sipHashOfSlice(key)[1];
  };
}

export function bareSending(system, input, crc32c = portableCrc32c) {
  const lines = withRoomAfter(input);
  const hash = system === 'kafka' ? murmur2 : sipHashIn(lines);
  return () => bareEncodes(lines, crc32c, hash);
}
