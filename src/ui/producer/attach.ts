import type { KeptFile } from '../../engine/kept-files';
import { isScenarioFile } from '../../features/sharing/head';
import { LIMITS } from '../../sim/limits';
import { attachFile, type Change, editRecords, together } from '../document/changes';
import { type LabDocument, layoutOf, recordsOf, systemOf } from '../document/document';
import { IS_EMBEDDED } from '../embedding/frame';
import { apply, ask, lab, session } from '../lab';
import { dismissNotice, IS_LIVE, tell } from '../page-state';
import { SYSTEMS } from '../systems';

const HEAD_BYTES = 256;
/** Copying a larger file takes long enough to notice. */
const SLOW_BYTES = 5e7;

const EXPORT_NAME = /\.(csv|tsv|json|jsonl|ndjson)$/i;
const DEFAULT_SEPARATOR = ':';

/** Splitting an export's lines at a separator gives keys such as `{"topic"`, which is seldom what its owner meant. */
export function wouldSplitExport(document: LabDocument, name: string, seemsTable = false): boolean {
  const { keyMode, shape } = recordsOf(document);
  const hasKeyControls = !SYSTEMS[systemOf(document)].hasStores && !layoutOf(document).hasAnalysis;
  const isSplit = keyMode === 'separator' && shape === 'lines';
  return hasKeyControls && isSplit && (seemsTable || EXPORT_NAME.test(name)) && !IS_EMBEDDED && !IS_LIVE;
}

/** An export is read by its fields, as Analyse would read it, unless the user has chosen a separator of their own. */
async function readingOf(file: File): Promise<Change[]> {
  const { separator } = recordsOf(session.document);
  if (separator !== DEFAULT_SEPARATOR || !wouldSplitExport(session.document, file.name)) return [];
  const fields = await ask('export-fields', { file, separator });
  return fields ? [editRecords({ fields })] : [];
}

async function keep(file: File): Promise<KeptFile> {
  const canWait =
    file.size > SLOW_BYTES && file.size <= LIMITS.fileBytes && !IS_LIVE && layoutOf(session.document).hasAnalysis;
  return canWait ? (await import('../analyse/copy-later')).keepLater(file) : lab('keep', file, file.name);
}

/** Puts a file in the place of the typed records, which stay as they are underneath. A scenario file is opened instead. */
export async function attach(file: File, alongside?: Change[]): Promise<void> {
  const opening = `Opening ${file.name}…`;
  if (file.size > SLOW_BYTES) tell(opening);
  try {
    if (isScenarioFile(await file.slice(0, HEAD_BYTES).text())) {
      if (IS_LIVE)
        throw new Error('It is a scenario, which a served cluster cannot replay. Open it in the playground.');
      return (await import('../keep/open')).openFile(file);
    }
    const attaching = attachFile({ name: file.name, bytes: await keep(file) });
    apply(together(attaching.label, attaching, ...(alongside ?? (await readingOf(file)))));
  } catch (error) {
    tell(`The file was not opened. ${(error as Error).message}`);
  } finally {
    dismissNotice(opening);
  }
}
