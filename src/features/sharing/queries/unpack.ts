import type { System } from '../../../cluster/system';
import type { SystemName } from '../../../cluster/system-names';
import type { FileKeeper } from '../../../engine/file-keeper';
import type { KeptFile, WithKeptFiles } from '../../../engine/kept-files';
import type { QueryContext } from '../../../engine/query';
import { readText } from '../../../shell/text-input';
import { LIMITS } from '../../../sim/limits';
import { UserError } from '../../../sim/user-error';
import { isWorkFile, parseWork, readWork, type Work } from '../format';
import { readFragment, setsPanel, workOfScript } from '../link';
import type { WholeWork } from '../schema';

const HEAD_BYTES = 256;

/** A source is a link's fragment, a scenario file or script, or an autosave with the files that it keeps apart. */
export type Source = string | { file: Blob; name: string } | { json: string; files: KeptFile[]; name: string };

async function read(source: Source, keeper: FileKeeper): Promise<Work> {
  if (typeof source === 'string') return readFragment(source);
  if ('json' in source) {
    const stored = new Map(source.files.map((file) => [file.id, keeper.standInFor(file)]));
    return parseWork(source.json, source.name, stored);
  }
  const { file, name } = source;
  if (isWorkFile(name, await file.slice(0, HEAD_BYTES).text())) return readWork(file, name);
  if (file.size > LIMITS.scriptBytes)
    throw new UserError(`${name} is larger than the limit of ${LIMITS.scriptBytes / 2 ** 20} MiB a script.`);
  return workOfScript(readText(new Uint8Array(await file.arrayBuffer()), name));
}

function isKnown(system: System, name: string, value: string): boolean {
  try {
    return system.fieldArguments(name, value) !== undefined;
  } catch {
    return false;
  }
}

/** `leftOut` names the saved settings that the producer panel does not have. */
export default async function unpack(
  context: QueryContext,
  source: Source,
): Promise<{ document: WithKeptFiles<WholeWork>; leftOut: string[] }> {
  const { system, files } = context;
  const work: WholeWork = await read(source, files);
  if (typeof source === 'string' && setsPanel(source)) {
    const { leftOut, ...panel } = await (await import('../script-panel')).scriptPanelOf(work.scenario, context);
    return { document: files.withKeptFiles({ ...work, ...panel }), leftOut };
  }
  const leftOut: string[] = [];
  for (const [systemName, settings] of Object.entries(work.settings ?? {})) {
    const loaded = await system(systemName as SystemName);
    for (const [name, value] of Object.entries(settings)) {
      if (isKnown(loaded, name, value)) continue;
      leftOut.push(name);
      delete settings[name];
    }
  }
  return { document: files.withKeptFiles(work), leftOut };
}
