import { readText } from '../../shell/text-input';
import { LIMITS } from '../../sim/limits';
import { UserError } from '../../sim/user-error';
import type { QueryContext } from '../query';
import { isWorkText, readWork, type Work } from '../sharing/format';
import { readFragment, workOfScript } from '../sharing/link';

const HEAD_BYTES = 256;

/** Reads a link's fragment, a scenario file or a script. Nothing is opened. */
export default async function unpack(_: QueryContext, source: string | { file: Blob; name: string }): Promise<Work> {
  if (typeof source === 'string') return readFragment(source);
  const { file, name } = source;
  if (name.endsWith('.json') || isWorkText(await file.slice(0, HEAD_BYTES).text())) return readWork(file, name);
  if (file.size > LIMITS.scriptBytes)
    throw new UserError(`${name} is larger than the limit of ${LIMITS.scriptBytes / 2 ** 20} MiB a script.`);
  return workOfScript(readText(new Uint8Array(await file.arrayBuffer()), name));
}
