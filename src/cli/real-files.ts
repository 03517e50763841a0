import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileTooLarge, type HostFiles, MissingFileError } from '../shell/files';
import { readText } from '../shell/text-input';
import { LIMITS } from '../sim/limits';
import { UserError } from '../sim/user-error';

const REASONS: Record<string, string> = { EACCES: 'Permission denied', EISDIR: 'Is a directory' };

/** Undefined if there is no such file. */
async function readReal(path: string, locate: () => Promise<string>): Promise<Uint8Array | undefined> {
  try {
    const location = await locate();
    if ((await stat(location)).size > LIMITS.fileBytes) throw fileTooLarge(path);
    const { buffer: memory, byteOffset, length } = await readFile(location);
    // A Buffer's `slice` shares memory where a Uint8Array's copies it.
    return new Uint8Array(memory, byteOffset, length);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error instanceof UserError ? error : new UserError(`${path}: ${REASONS[code!] ?? message}`);
  }
}

/** A file that the user named on the command line. `-` is standard input. */
export async function readNamedFile(path: string): Promise<Uint8Array> {
  const bytes = path === '-' ? new Uint8Array(await buffer(process.stdin)) : await readReal(path, async () => path);
  if (!bytes) throw new MissingFileError(path);
  return bytes;
}

export const readNamedText = async (path: string): Promise<string> =>
  readText(await readNamedFile(path), path === '-' ? 'standard input' : path);

/** Lets a script read what is under `folder`, and nothing else, even through a link. */
export function filesUnder(folder: string): HostFiles {
  async function locate(path: string): Promise<string> {
    const [root, location] = await Promise.all([realpath(folder), realpath(resolve(folder, path))]);
    const route = relative(root, location);
    if (route.split(sep)[0] === '..' || isAbsolute(route)) {
      throw new UserError(`${path}: a script reads only the files under the current folder`);
    }
    return location;
  }
  return {
    read: (path) => readReal(path, () => locate(path)),
    list: async () =>
      (await readdir(folder, { withFileTypes: true }))
        .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
        .map(({ name }) => name),
  };
}
