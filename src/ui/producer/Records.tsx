import { lazy, type ReactNode, Suspense, useRef } from 'react';
import type { Preview } from '../../features/panel/preview';
import { counted, withCommas } from '../../sim/words';
import { recordsOf } from '../document/document';
import { useDocument } from '../lab';
import { ErrorText } from '../parts/ErrorText';
import { FilePicker } from '../parts/FilePicker';
import type { MenuItem } from '../parts/Menu';
import { MenuButton } from '../parts/MenuButton';
import { takeFile } from './take-file';

const AttachedFile = lazy(async () => ({ default: (await import('./FileControls')).AttachedFile }));
const Menu = lazy(() => import('../parts/Menu'));

interface Props {
  preview: Preview | undefined;
  /** What the Load menu offers besides a file. */
  sources: MenuItem[];
  /** The editor. */
  children: ReactNode;
}

/** Says so when the editor leaves out lines of a file, or the partitions of typed lines. */
function Remainder({ preview: { lines, lineCount }, isFile }: { preview: Preview; isFile: boolean }) {
  if (lineCount <= lines.length) return null;
  const part = `the first ${withCommas(lines.length)} of ${counted(lineCount, 'line')}`;
  return (
    <p className="hint">{isFile ? `Showing ${part}.` : `Partitions are shown for ${part}.`} Send takes them all.</p>
  );
}

export function Records({ preview, sources, children }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const openFile = { label: 'Open file', help: 'Or drop one on the page', act: () => picker.current!.click() };
  const isFile = useDocument((document) => recordsOf(document).attachment !== undefined);
  const error = preview?.errors.records;
  return (
    <div className="records">
      <div className="caption">
        <label htmlFor="records">Records</label>
        <MenuButton className="link" menu={<Menu name="Load records" sections={[sources.toSpliced(1, 0, openFile)]} />}>
          Load…
        </MenuButton>
        <FilePicker ref={picker} onPick={takeFile} />
      </div>
      <Suspense>{isFile && <AttachedFile preview={preview} />}</Suspense>
      {children}
      {preview && <Remainder preview={preview} isFile={isFile} />}
      <ErrorText>{preview?.isNotUtf8 ? `${error} Or choose its encoding above.` : error}</ErrorText>
      {preview?.firstProblem && (
        <p className="error">
          {preview.firstProblem}
          {preview.problems > 1 && ` (and ${counted(preview.problems - 1, 'more line')})`}
        </p>
      )}
    </div>
  );
}
