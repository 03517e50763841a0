import type { ReactNode } from 'react';
import { Lockable } from '../embedding/Lockable';
import { useView } from '../lab';
import { type PageState, setPage, settingsOf, usePage } from '../page-state';
import { SettingField } from './SettingField';

const SHAPES: Record<PageState['shape'], string> = {
  lines: 'a record a line',
  raw: 'raw: one record',
  json: 'JSON records',
};

export function Fold({
  title,
  summary,
  hasError,
  children,
}: {
  title: string;
  summary?: string;
  hasError?: boolean;
  children: ReactNode;
}) {
  return (
    <details className="fold" open={hasError || undefined}>
      <summary>
        {title}
        <span className="hint">{summary}</span>
      </summary>
      <div className="fields">{children}</div>
    </details>
  );
}

function InputFold() {
  const shape = usePage((page) => page.shape);
  const awaitEach = usePage((page) => page.awaitEach);
  return (
    <Fold title="Input" summary={SHAPES[shape] + (awaitEach ? ', awaited' : '')}>
      <Lockable name="input">
        {' '}
        <label className="row">
          Read it as
          <select value={shape} onChange={({ target }) => setPage({ shape: target.value as typeof shape })}>
            {Object.entries(SHAPES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <label className="check">
          <input
            type="checkbox"
            checked={awaitEach}
            onChange={({ target }) => setPage({ awaitEach: target.checked })}
          />
          Wait for each answer before the next record
        </label>
      </Lockable>
    </Fold>
  );
}

export function Settings({ errors }: { errors: Record<string, string> }) {
  const fields = useView((view) => view.cluster.fields);
  const settings = usePage(settingsOf);
  const inFold = (fold: string | undefined) => fields.filter((field) => field.fold === fold);
  const shown = (fold: string | undefined): ReactNode =>
    inFold(fold).map((field) => (
      <Lockable key={field.name} name={field.name}>
        <SettingField field={field} value={settings[field.name]} error={errors[field.name]} />
      </Lockable>
    ));
  return (
    <>
      {shown(undefined)}
      <div>
        {[...new Set(fields.flatMap(({ fold }) => fold ?? []))].map((fold) => (
          <Fold
            key={fold}
            title={fold}
            summary={
              inFold(fold)
                .flatMap(({ name }) => settings[name] ?? [])
                .join(', ') ||
              inFold(fold)[0]!.initial ||
              'none'
            }
            hasError={inFold(fold).some(({ name }) => name in errors)}
          >
            {shown(fold)}
          </Fold>
        ))}
        <InputFold />
      </div>
    </>
  );
}
