import { utf8 } from '../wire/bytes';
import type { FileKeeper } from './file-keeper';
import type { KeptFile } from './kept-files';
import type { Attachment } from './scenario';

/** The file in the producer panel. It stays in the browser's store of blobs until something needs all of it at once. */
export class AttachedFile {
  private loaded: Uint8Array | undefined;

  /** With an `encoding`, the file is read as UTF-8. Without one, its bytes are left alone. */
  constructor(
    readonly name: string,
    private kept: KeptFile,
    private readonly keeper: FileKeeper,
    readonly encoding?: string,
  ) {}

  get blob(): Blob {
    return this.kept.blob;
  }

  /** Reads from `copy` from now on if it is this same file, so that what was worked out from the file is kept. */
  takeCopy(copy: KeptFile, encoding: string | undefined): boolean {
    const isSame = copy.id === this.kept.id && encoding === this.encoding;
    if (isSame) this.kept = copy;
    return isSame;
  }

  /** Reads the whole file into memory. It stays there, because each preview and each send needs it again. */
  async load(): Promise<Attachment> {
    const { name, encoding } = this;
    if (!this.loaded) {
      const bytes = await this.keeper.bytesOf(this.kept);
      this.loaded = encoding ? utf8(new TextDecoder(encoding).decode(bytes)) : bytes;
    }
    return { name, bytes: this.loaded };
  }
}
