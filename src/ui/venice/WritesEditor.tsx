import type { PreviewLine } from '../../features/panel/preview';
import { editRecords } from '../document/changes';
import { recordsOf } from '../document/document';
import { apply, useDocument } from '../lab';
import { colourClass } from '../parts/KeyChip';
import { useViewport } from '../parts/use-viewport';
import { takeLargePaste } from '../producer/take-file';

const KEY_IN_LINE = /^(.*?"key"\s*:\s*)("(?:[^"\\]|\\.)*"|[^,}]*)(.*)$/;

/** An unseen copy of a line, which wraps as the line does, so that its marks fall in the right places. */
function MarkedLine({ line, fate }: { line: string; fate: PreviewLine | undefined }) {
  const [, before = line, key, after] = (fate?.key && KEY_IN_LINE.exec(line)) || [];
  return (
    <div className={colourClass(fate?.key)} data-refused={fate?.problem ? true : undefined}>
      {fate?.problem ? (
        <span className="destination problem">✕</span>
      ) : (
        typeof fate?.partition === 'number' && <span className="destination">P{fate.partition}</span>
      )}
      {before || ' '}
      {key && <mark>{key}</mark>}
      {after}
    </div>
  );
}

export function WritesEditor({ lines }: { lines: readonly PreviewLine[] }) {
  const { text: typed, attachment: attached } = useDocument(recordsOf);
  const { viewport, attach: watch } = useViewport<HTMLTextAreaElement>();
  const text = attached ? lines.map((line) => line.text).join('\n') : typed;
  return (
    <div className="editor wrapped mono">
      <div className="marks" aria-hidden style={{ translate: `0 ${-viewport.top}px`, width: viewport.width }}>
        {text.split('\n', lines.length).map((line, number) => (
          <MarkedLine key={number} line={line} fate={lines[number]} />
        ))}
      </div>
      <textarea
        id="records"
        ref={watch}
        spellCheck={false}
        autoCapitalize="off"
        placeholder='One write a line, such as {"key":"a","value":{}}. Type, paste, or drop a file.'
        readOnly={attached !== undefined}
        value={text}
        onPaste={takeLargePaste}
        onChange={({ target }) => apply(editRecords({ text: target.value }))}
      />
    </div>
  );
}
