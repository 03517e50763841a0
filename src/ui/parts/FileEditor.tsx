import { setFile, usePage } from '../page-state';

/** Edits one of the files that are written in the producer panel. */
export function FileEditor({ name, label, rows = 8 }: { name: string; label: string; rows?: number }) {
  const text = usePage((page) => page.files[name] ?? '');
  return (
    <textarea
      className="mono"
      aria-label={label}
      rows={rows}
      wrap="off"
      spellCheck={false}
      autoCapitalize="off"
      value={text}
      onChange={({ target }) => setFile(name, target.value)}
    />
  );
}
