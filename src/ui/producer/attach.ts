import { lab } from '../lab';
import { type PageState, setPage, usePage } from '../page-state';

/** Puts a file in the place of the typed records, which stay as they are underneath. Undefined takes it away. */
export async function attach(file: File | undefined, encoding?: string): Promise<void> {
  try {
    await lab('attach', file, encoding);
    setPage({ file: file && { file, encoding } });
  } catch (error) {
    setPage({ notice: { text: `The file was not opened. ${(error as Error).message}` } });
  }
}

export type ReadyRecords = Pick<PageState, 'text' | 'keyMode'> & Partial<Pick<PageState, 'shape'>>;

let readyText = usePage.getState().text;

/** Replaces the records with ready-made ones. What the user had typed is offered back. */
export function fillRecords(records: ReadyRecords): void {
  const { text, keyMode, separator, shape } = usePage.getState();
  const undo = (): void => setPage({ text, keyMode, separator, shape });
  const notice = text === readyText || text === '' ? undefined : { text: 'Your records were replaced.', undo };
  readyText = records.text;
  void attach(undefined);
  setPage({ separator: ':', shape: 'lines', ...records, notice });
}
