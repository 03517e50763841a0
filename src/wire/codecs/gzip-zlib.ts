// gzip as Java's GZIPOutputStream writes it on classic zlib. Node's zlib and fflate give other bytes.
import { gunzipSync } from 'fflate';
import { gzip } from 'pako';
import type { Codec } from './codec';

const SYSTEM_AT = 9;
const EXTRA_FLAGS_AT = 8;
const UNKNOWN_SYSTEM = 255;

export const zlibGzip = (level: number): Codec => ({
  name: 'gzip',
  compress(plain) {
    const packed = gzip(plain, { level, legacyHash: true });
    packed[EXTRA_FLAGS_AT] = 0;
    packed[SYSTEM_AT] = UNKNOWN_SYSTEM;
    return packed;
  },
  decompress: (packed) => gunzipSync(packed),
});
