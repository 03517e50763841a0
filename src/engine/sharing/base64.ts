import { chunksOf } from '../../wire/bytes';

/** A multiple of 3, so that no piece but the last is padded. */
const PIECE_BYTES = 3 * 4096;

export const base64Of = (bytes: Uint8Array): string =>
  Array.from(chunksOf(bytes, PIECE_BYTES), (piece) => btoa(Reflect.apply(String.fromCharCode, null, piece))).join('');

/** Throws if `text` is not base64. */
export function bytesFromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
