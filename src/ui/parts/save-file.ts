const HELD_MS = 60_000;

export function saveFile(name: string, ...parts: (Blob | Uint8Array | string)[]): void {
  const href = URL.createObjectURL(new Blob(parts as BlobPart[], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), HELD_MS);
}

/** Without a byte-order mark, Excel misreads UTF-8. */
export const saveCsv = (name: string, contents: Uint8Array | string): void => saveFile(name, '\ufeff', contents);
