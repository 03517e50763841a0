// The producer panel's records, as Keys and Compare take them, and where in each the key is.
import { X } from 'lucide-react';
import { useRef, useState } from 'react';
import type { KeySource } from '../../engine/keys/read-keys';
import type keyChoices from '../../engine/queries/key-choices';
import { bytesText } from '../../sim/units';
import { setPage, usePage } from '../page-state';
import { IconButton } from '../parts/IconButton';
import { attach } from '../producer/attach';
import { useAnswer } from '../use-answer';
import './tools.css';

/** Changes whenever another file is opened, even one of the same name. */
const fileIds = new WeakMap<object, number>();
let fileCount = 0;

export function useRecords() {
  const { text, file, separator } = usePage();
  if (file && !fileIds.has(file)) fileIds.set(file, ++fileCount);
  const revision = file && fileIds.get(file);
  const choices = useAnswer<typeof keyChoices>('key-choices', { text, separator, revision });
  const [chosen, choose] = useState<{ source: KeySource; revision?: number }>();
  const current = choices?.revision === revision ? choices : undefined;
  return {
    text,
    revision,
    choices: current,
    source: chosen && chosen.revision === revision ? chosen.source : current?.likely,
    setSource: (source: KeySource) => choose({ source, revision }),
  };
}

export function RecordsBox() {
  const { text, file } = usePage();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <div className="records-box">
      <div className="caption">
        <span>Records</span>
        <span className="hint">Paste, drop or</span>
        <button type="button" className="link" onClick={() => picker.current!.click()}>
          open a file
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
      {file ? (
        <div className="attachment">
          <span className="mono">{file.file.name}</span>
          {bytesText(file.file.size)}
          <IconButton icon={X} label="Close the file" onClick={() => attach(undefined)} />
        </div>
      ) : (
        <textarea
          className="mono"
          aria-label="Lines, CSV or JSON"
          rows={3}
          wrap="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setPage({ text: target.value })}
        />
      )}
    </div>
  );
}

/** `unsplit` is what a line that is not split is to this tool. */
export function KeyPicker({ records, unsplit }: { records: ReturnType<typeof useRecords>; unsplit: string }) {
  const { choices, source = {}, setSource } = records;
  const separator = source.keySeparator;
  const options: [string, KeySource][] = [
    ...(choices?.columns ?? []).map((column): [string, KeySource] => [`column ${column}`, { column }]),
    ...(choices?.fields ?? []).map((field): [string, KeySource] => [`field ${field}`, { field }]),
    ['before a separator', { keySeparator: separator ?? ':' }],
    [unsplit, {}],
  ];
  const picked = JSON.stringify(source);
  if (!options.some(([, known]) => JSON.stringify(known) === picked))
    options.unshift([source.column ?? source.field!, source]);
  return (
    <>
      <label className="field wide">
        Key
        <select value={picked} onChange={({ target }) => setSource(JSON.parse(target.value))}>
          {options.map(([name, known]) => (
            <option key={name} value={JSON.stringify(known)}>
              {name.slice(0, 60)}
            </option>
          ))}
        </select>
      </label>
      {separator !== undefined && (
        <label className="field">
          Separator
          <input
            className="mono"
            value={separator}
            onChange={({ target }) => setSource({ keySeparator: target.value })}
          />
        </label>
      )}
    </>
  );
}
