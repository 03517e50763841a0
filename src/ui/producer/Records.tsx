import { X } from 'lucide-react';
import { lazy, useRef } from 'react';
import type { Preview } from '../../engine/panel/preview';
import { bytesText } from '../../sim/units';
import { counted } from '../../sim/words';
import { setPage, usePage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { attach } from './attach';
import { RecordsEditor } from './RecordsEditor';

const SamplesDialog = lazy(() => import('./SamplesDialog'));
const GenerateDialog = lazy(() => import('./GenerateDialog'));

const ENCODINGS = { '': 'UTF-8', 'windows-1252': 'Windows-1252', 'utf-16le': 'UTF-16', 'utf-16be': 'UTF-16 BE' };

export function Records({ preview }: { preview: Preview | undefined }) {
  const attached = usePage((page) => page.file);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="records">
      <div className="caption">
        <label htmlFor="records">Records</label>
        <button type="button" className="link" onClick={() => setPage({ dialog: <SamplesDialog /> })}>
          Samples
        </button>
        <button type="button" className="link" onClick={() => picker.current!.click()}>
          Open file
        </button>
        <button type="button" className="link" onClick={() => setPage({ dialog: <GenerateDialog /> })}>
          Generate
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ target }) => {
            if (target.files?.[0]) void attach(target.files[0]);
            target.value = '';
          }}
        />
      </div>
      {attached && (
        <div className="attachment">
          <span className="mono">{attached.file.name}</span>
          {bytesText(attached.file.size)}
          {(preview?.isNotUtf8 || attached.encoding) && (
            <select
              aria-label="Encoding"
              value={attached.encoding ?? ''}
              onChange={({ target }) => attach(attached.file, target.value || undefined)}
            >
              {Object.entries(ENCODINGS).map(([value, name]) => (
                <option key={value} value={value}>
                  {name}
                </option>
              ))}
            </select>
          )}
          <IconButton icon={X} label="Close the file" onClick={() => attach(undefined)} />
        </div>
      )}
      <RecordsEditor lines={preview?.lines ?? []} />
      {preview?.errors.records && (
        <p className="error" role="alert">
          {preview.errors.records} {preview.isNotUtf8 && 'Or choose its encoding above.'}
        </p>
      )}
      {preview?.firstProblem && (
        <p className="error">
          {preview.firstProblem}
          {preview.problems > 1 && ` (and ${counted(preview.problems - 1, 'more line')})`}
        </p>
      )}
    </div>
  );
}
