import { X } from 'lucide-react';
import { useRef } from 'react';
import type { Preview } from '../../features/panel/preview';
import { bytesText } from '../../sim/units';
import { attachFile, editRecords, setLayout } from '../document/changes';
import { recordsOf } from '../document/document';
import { apply, useDocument } from '../lab';
import { FilePicker } from '../parts/FilePicker';
import { IconButton } from '../parts/IconButton';
import { attach, wouldSplitExport } from './attach';

const ENCODINGS = { '': 'UTF-8', 'windows-1252': 'Windows-1252', 'utf-16le': 'UTF-16', 'utf-16be': 'UTF-16 BE' };

export function OpenFile() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="link" onClick={() => picker.current!.click()}>
        Open file
      </button>
      <FilePicker ref={picker} onPick={attach} />
    </>
  );
}

/** What reading the file has shown so far. */
type ReadSoFar = Partial<Pick<Preview, 'isNotUtf8' | 'errors' | 'lineCount' | 'records'>> | undefined;

function ExportHint({ name, preview }: { name: string; preview: ReadSoFar }) {
  const skipsEveryLine = Boolean(preview?.lineCount) && preview?.records === 0;
  const isSplit = useDocument(
    (document) => !recordsOf(document).fields && wouldSplitExport(document, name, skipsEveryLine),
  );
  if (!isSplit) return null;
  return (
    <p className="hint">
      Is the key a field or a column?{' '}
      <button type="button" className="link" onClick={() => apply(setLayout({ hasAnalysis: true }))}>
        Choose it
      </button>
    </p>
  );
}

export function AttachedFile({ preview }: { preview: ReadSoFar }) {
  const attached = useDocument((document) => recordsOf(document).attachment);
  if (!attached) return null;
  return (
    <>
      <div className="attachment">
        <span className="mono">{attached.name}</span>
        {bytesText(attached.bytes.blob.size)}
        {(preview?.isNotUtf8 || attached.encoding) && (
          <select
            aria-label="Encoding"
            value={attached.encoding ?? ''}
            onChange={({ target }) =>
              apply(editRecords({ attachment: { ...attached, encoding: target.value || undefined } }))
            }
          >
            {Object.entries(ENCODINGS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        )}
        <IconButton icon={X} label="Close the file" onClick={() => apply(attachFile(undefined))} />
      </div>
      {preview?.lineCount === 0 && Object.keys(preview.errors ?? {}).length === 0 ? (
        <p className="hint">This file has no records.</p>
      ) : (
        <ExportHint name={attached.name} preview={preview} />
      )}
    </>
  );
}
