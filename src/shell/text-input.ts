import { type Task, yieldToHost } from '../sim/task';
import { UserError } from '../sim/user-error';
import { NEWLINE, textOf, viewOf } from '../wire/bytes';

const strictDecoder = new TextDecoder('utf-8', { fatal: true });
/** Slices are small, so that the string made from each is cheap to collect. */
const SLICE_BYTES = 2 ** 16;

const eitherOfFour = (view: DataView, at: number): number =>
  view.getInt32(at, true) | view.getInt32(at + 4, true) | view.getInt32(at + 8, true) | view.getInt32(at + 12, true);

/** Reads 32 bytes a step. The decoder takes a browser several times longer, and makes a string that nobody wants. */
function isAscii(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  const { length } = bytes;
  let position = 0;
  for (; position + 32 <= length; position += 32) {
    const bits = eitherOfFour(view, position) | eitherOfFour(view, position + 16);
    if ((bits & 0x80808080) !== 0) return false;
  }
  for (; position < length; position++) if (bytes[position]! > 0x7f) return false;
  return true;
}

export function isUtf8(bytes: Uint8Array): boolean {
  if (isAscii(bytes)) return true;
  try {
    strictDecoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Finds the end of the line that holds `position`, after its line feed. */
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

/** UTF-16 without a byte-order mark is valid UTF-8, so it is recognised by every other byte being zero. */
function refuseUnmarkedUtf16(bytes: Uint8Array, source: string): void {
  if (/^(10){3}|^(01){3}/.test(Array.from(bytes.subarray(0, 6), Math.sign).join(''))) throw new NotUtf8Error(source, 1);
}

/** A large file is checked for its preview, and need not be checked again for each send. */
const knownUtf8 = new WeakSet<Uint8Array>();

/** Checks one slice at a time, so that a large file does not block the host. */
export function* requireUtf8(bytes: Uint8Array, source: string, linesBefore = 0): Task {
  if (linesBefore === 0) refuseUnmarkedUtf16(bytes, source);
  const isLarge = bytes.length > SLICE_BYTES;
  const isKnown = isLarge && knownUtf8.has(bytes);
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    if (start > 0) yield* yieldToHost();
    end = lineEndAfter(bytes, start + SLICE_BYTES);
    if (!isKnown && !isUtf8(bytes.subarray(start, end))) refuseFirstBadLine(bytes, start, source, linesBefore);
  }
  if (isLarge) knownUtf8.add(bytes);
}

export const CARRIAGE_RETURN = 0x0d;

/** Refuses a file whose lines end in CR alone, because it would be read as one line. */
export function refuseBareCarriageReturns(bytes: Uint8Array, source: string): void {
  if (!bytes.includes(NEWLINE) && bytes.subarray(0, -1).includes(CARRIAGE_RETURN))
    throw new UserError(`${source}: its lines end in CR alone. Save it with LF or CRLF and try again.`);
}

/** Reads a whole text file. A byte-order mark and CRLF line ends make no difference to the result. */
export function readText(bytes: Uint8Array, source: string): string {
  refuseUnmarkedUtf16(bytes, source);
  if (!isUtf8(bytes)) refuseFirstBadLine(bytes, 0, source, 0);
  refuseBareCarriageReturns(bytes, source);
  return textOf(withoutByteOrderMark(bytes)).replaceAll('\r\n', '\n');
}
