import { breathe, type Task } from '../sim/task';
import { UserError } from '../sim/user-error';
import { NEWLINE, textOf, viewOf } from '../wire/bytes';

const SLICE_BYTES = 2 ** 20;

/** The length of the character that starts at `at` with a byte past ASCII, or 0 if it is malformed. */
function sequenceLength(bytes: Uint8Array, at: number): number {
  const first = bytes[at]!;
  const length = first < 0xc2 || first > 0xf4 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  for (let index = 1; index < length; index++) if ((bytes[at + index]! & 0xc0) !== 0x80) return 0;
  // These ranges rule out overlong forms, surrogates and codes past U+10FFFF.
  const lowest = first === 0xe0 ? 0xa0 : first === 0xf0 ? 0x90 : 0x80;
  const highest = first === 0xed ? 0x9f : first === 0xf4 ? 0x8f : 0xbf;
  return bytes[at + 1]! >= lowest && bytes[at + 1]! <= highest ? length : 0;
}

/** Every byte produced or consumed passes through here, and a strict TextDecoder would build a string of them all. */
export function isUtf8(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  for (let at = 0, step = 0; at < bytes.length; at += step) {
    const areEightAscii = at + 8 <= bytes.length && ((view.getInt32(at) | view.getInt32(at + 4)) & 0x80808080) === 0;
    step = areEightAscii ? 8 : bytes[at]! < 0x80 ? 1 : sequenceLength(bytes, at);
    if (step === 0) return false;
  }
  return true;
}

/** The end of the line that holds `position`, past its line feed. */
const lineEndAfter = (bytes: Uint8Array, position: number): number =>
  bytes.indexOf(NEWLINE, position) + 1 || bytes.length;

export function countLineFeeds(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

export const withoutByteOrderMark = (bytes: Uint8Array): Uint8Array =>
  bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? bytes.subarray(3) : bytes;

export class NotUtf8Error extends UserError {
  constructor(source: string, line: number) {
    super(`${source}: line ${line} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

function refuseFirstBadLine(bytes: Uint8Array, from: number, source: string, linesBefore: number): never {
  let start = from;
  while (isUtf8(bytes.subarray(start, lineEndAfter(bytes, start)))) start = lineEndAfter(bytes, start);
  throw new NotUtf8Error(source, linesBefore + countLineFeeds(bytes.subarray(0, start)) + 1);
}

/** Checks a slice at a time, so that a large file never holds up the host. */
export function* requireUtf8(bytes: Uint8Array, source: string, linesBefore = 0): Task {
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    if (start > 0) yield* breathe();
    end = lineEndAfter(bytes, start + SLICE_BYTES);
    if (!isUtf8(bytes.subarray(start, end))) refuseFirstBadLine(bytes, start, source, linesBefore);
  }
}

/** A whole text file as people save it: a byte-order mark and CRLF make no difference. */
export function readText(bytes: Uint8Array, source: string): string {
  if (!isUtf8(bytes)) refuseFirstBadLine(bytes, 0, source, 0);
  return textOf(withoutByteOrderMark(bytes)).replaceAll('\r\n', '\n');
}
