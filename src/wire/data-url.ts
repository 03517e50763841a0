import { bytesFromLatin1 } from './latin1';

/** The bytes of a file that the bundler has inlined, as base64. */
export const bytesOfDataUrl = (url: string): Uint8Array => bytesFromLatin1(atob(url.slice(url.indexOf(',') + 1)));
