import { Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { closeDialog, usePage } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { IconButton } from '../parts/IconButton';
import { downloadScenario } from '../share/download';
import { currentSlot } from './autosave';
import { openSource } from './open';
import { KEPT_SAVES, listSaves, removeSave, type Save } from './saves';
import '../share/share.css';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function openFile(file: Blob, name: string): void {
  closeDialog();
  void openSource({ file, name });
}

function EarlierWork() {
  const [saves, setSaves] = useState<Save[]>([]);
  const [doomed, setDoomed] = useState<string>();
  useEffect(() => void listSaves().then(setSaves, () => {}), []);
  const others = saves.filter(({ id }) => id !== currentSlot()?.id);
  if (others.length === 0) return null;
  return (
    <>
      <h3>Earlier work</h3>
      <ul className="saves choices">
        {others.map(({ id, title, savedAt, file }) => (
          <li key={id}>
            <button type="button" onClick={() => openFile(file, 'your earlier work')}>
              <span className="clipped">{title}</span>
              <span className="hint">{WHEN.format(savedAt)}</span>
            </button>
            <IconButton
              icon={Trash2}
              label={doomed === id ? 'Press again to delete it for good' : `Delete ${title}`}
              data-on={doomed === id || undefined}
              onClick={() => (doomed === id ? removeSave(id).then(listSaves).then(setSaves) : setDoomed(id))}
            />
            {doomed === id && <span className="error">Press again to delete it for good.</span>}
          </li>
        ))}
      </ul>
    </>
  );
}

export default function OpenDialog() {
  const whyUnsaved = usePage((page) => page.whyUnsaved);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <Dialog title="Open and save">
      {whyUnsaved ? (
        <p className="error">{whyUnsaved} Your work is not being saved. To keep it, save a scenario file.</p>
      ) : (
        <p className="hint">Your work is saved in this browser as you go. The latest {KEPT_SAVES} pieces are kept.</p>
      )}
      <div className="choices">
        <button type="button" onClick={() => picker.current!.click()}>
          Open a file
          <span className="hint">A scenario file, a script or a transcript</span>
        </button>
        <button type="button" onClick={downloadScenario}>
          Save scenario file
          <span className="hint">Everything here, to open again later</span>
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        aria-label="Scenario file"
        hidden
        onChange={({ target: { files } }) => files?.[0] && openFile(files[0], files[0].name)}
      />
      <EarlierWork />
    </Dialog>
  );
}
