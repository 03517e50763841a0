// gzip as Java's GZIPOutputStream writes it on classic zlib. Node's zlib and fflate give other bytes.
import { gunzipSync } from 'fflate';
import { Deflate, Z_FINISH, type ZStream, zlibDeflate, zlibDeflateReset } from 'pako';
import type { Codec } from './codec';

const SYSTEM_AT = 9;
const EXTRA_FLAGS_AT = 8;
const UNKNOWN_SYSTEM = 255;

const NO_TABLE = new Uint16Array(0);

/** pako clears its hash table one entry at a time, which takes longer than a small batch does. */
function reset(stream: ZStream): void {
  const { state } = stream as unknown as { state: { head: Uint16Array } };
  const { head } = state;
  state.head = NO_TABLE;
  zlibDeflateReset(stream);
  state.head = head.fill(0);
}

export function zlibGzip(level: number): Codec {
  // A new stream allocates 256 kB, which costs more than compressing a small batch does.
  const { strm } = new Deflate({ gzip: true, level, legacyHash: true }) as unknown as { strm: ZStream };
  let output = new Uint8Array(0);
  return {
    name: 'gzip',
    compress(plain) {
      const bound = plain.length + (plain.length >> 3) + 64;
      if (output.length < bound) output = new Uint8Array(bound);
      reset(strm);
      Object.assign(strm, { input: plain, next_in: 0, avail_in: plain.length, output, next_out: 0, avail_out: bound });
      zlibDeflate(strm, Z_FINISH);
      const packed = output.slice(0, strm.next_out);
      packed[EXTRA_FLAGS_AT] = 0;
      packed[SYSTEM_AT] = UNKNOWN_SYSTEM;
      return packed;
    },
    decompress: (packed) => gunzipSync(packed),
  };
}
