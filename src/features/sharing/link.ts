// Encodes a scenario file as a URL's fragment: `v` and the format's version, a dot, the deflated file in base64url, a
// dot, and a checksum.
import { deflateSync, inflateSync } from 'fflate';
import { DEFAULT_SEED } from '../../engine/scenario';
import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import { withCommas } from '../../sim/words';
import { base64UrlOf, bytesFromBase64Url } from '../../wire/base64';
import { utf8 } from '../../wire/bytes';
import { checksumOf } from './digest';
import { madeByNewer, readWork, type Work } from './format';
import { FORMAT_VERSION } from './head';

/**
 * The deflate dictionary holds text that most links contain, which makes them shorter. It must never change, because
 * links of every version depend on it.
 */
const DICTIONARY = utf8(
  'kafka-console-consumer --from-beginning kafka-console-producer --bootstrap-server localhost:9092 --topic ' +
    'fluvio consume fluvio partition list fluvio produce --compression gzip -f records.txt fluvio topic create ' +
    '["kafka-topics","--bootstrap-server","localhost:9092","--create","--topic","demo","--partitions","5"]' +
    '{"at":0,"kind":"file","name":"","bytes":""},\n{"at":0,"kind":"script","text":"$ "},\n{"at":0,"kind":"type","text":"' +
    '{"format":"partition-lab","version":1,"seed":1,"position":{"at":0,"steps":3},"isPaused":false,"digest":"","colours":{},' +
    '"panel":{"system":"fluvio","topics":{"fluvio":"demo"},"text":"","keyMode":"separator","key":"","separator":":",' +
    '"shape":"lines","awaitEach":false,"settings":{},"files":{}},"steps":[\n' +
    '{"at":0,"kind":"run","argv":["fluvio","topic","create","demo","-p","5"]},\n' +
    '{"at":0,"kind":"run","argv":["lab","produce","fluvio","demo","--key-separator",":"],"job":"p1"},\n' +
    '{"at":0,"kind":"input","job":"p1","text":""}\n]}\n',
);

const LINK = 'This link';

/** Returns undefined if the file is too large for a link. */
export async function fragmentOf(file: Blob): Promise<string | undefined> {
  if (file.size > LIMITS.linkInflatedBytes) return undefined;
  const packed = deflateSync(new Uint8Array(await file.arrayBuffer()), { level: 9, dictionary: DICTIONARY });
  const body = base64UrlOf(packed).replaceAll('=', '');
  const fragment = `v${FORMAT_VERSION}.${body}.${checksumOf(body)}`;
  return fragment.length > LIMITS.linkCharacters ? undefined : fragment;
}

const cutOff = (): UserError => new UserError(`${LINK} is cut off. Copy all of it, or ask for the scenario as a file.`);
const damaged = (): UserError => new UserError(`${LINK} is damaged. Copy it again, or ask for the scenario as a file.`);
const oversized = (limit: string): UserError =>
  new UserError(`${LINK} is larger than the limit of ${limit}. Ask for the scenario as a file.`);

export const workOfScript = (text: string): Work => ({
  scenario: { seed: DEFAULT_SEED, steps: [{ at: 0, kind: 'script', text }] },
});

/**
 * `script=TEXT&end` needs no compressor, so the element and any program can write it. With `at=MS` it opens that far
 * into the run, which spares a figure's reader the set-up.
 */
function readPlainFragment(fragment: string): Work {
  const fields = new URLSearchParams(fragment);
  if (!fields.has('end')) throw cutOff();
  const at = fields.get('at') ?? '';
  return {
    ...workOfScript(fields.get('script')!),
    ...(/^[1-9]\d{0,8}$/.test(at) && { position: { at: +at, steps: 1 } }),
  };
}

/** With `panel`, a script's link asks for the producer panel to take the script's last records and settings. */
export const setsPanel = (fragment: string): boolean =>
  fragment.startsWith('script=') && new URLSearchParams(fragment).has('panel');

function inflate(body: string): Uint8Array {
  try {
    const packed = bytesFromBase64Url(body);
    return inflateSync(packed, { dictionary: DICTIONARY });
  } catch {
    throw damaged();
  }
}

export async function readFragment(fragment: string): Promise<Work> {
  if (fragment.startsWith('script=')) return readPlainFragment(fragment);
  const [version = '', body = '', checksum = ''] = fragment.split('.');
  if (!/^v\d*$/.test(version)) throw damaged();
  if (Number(version.slice(1)) > FORMAT_VERSION) throw madeByNewer(LINK);
  // This limit also bounds the inflated size, because deflate shrinks nothing more than about a thousandfold.
  if (fragment.length > LIMITS.linkCharacters) throw oversized(`${withCommas(LIMITS.linkCharacters)} characters`);
  const expected = checksumOf(body);
  if (checksum.length < expected.length) throw cutOff();
  // Text after the checksum is ignored, because prose often leaves a bracket or a comma at a link's end.
  if (!checksum.startsWith(expected)) throw damaged();
  const file = inflate(body);
  if (file.length > LIMITS.linkInflatedBytes) throw oversized(`${LIMITS.linkInflatedBytes / 2 ** 20} MiB unpacked`);
  return readWork(new Blob([file as Uint8Array<ArrayBuffer>]), LINK);
}
