/** The bytes of a file that the bundler has inlined, as base64. */
export const bytesOfDataUrl = (url: string): Uint8Array =>
  Uint8Array.from(atob(url.slice(url.indexOf(',') + 1)), (character) => character.charCodeAt(0));
