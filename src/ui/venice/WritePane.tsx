import { lazy, useId } from 'react';
import type { Preview } from '../../features/panel/preview';
import { THREADS } from '../../venice/producer/setting-names';
import { MEMBER_WRITES, TEXT_WRITES } from '../../venice/sample-writes';
import type { ShownStore } from '../../venice/views/view';
import { editRecords, fillRecords } from '../document/changes';
import { recordsOf, settingsOf } from '../document/document';
import { Lockable } from '../embedding/Lockable';
import { apply, useDocument, useDraft, useView } from '../lab';
import { openDialog } from '../page-state';
import { Fold } from '../parts/Fold';
import { Pane } from '../parts/Pane';
import { MoreSettings } from '../producer/MoreSettings';
import { RealCommand } from '../producer/RealCommand';
import { Records } from '../producer/Records';
import { SendBar } from '../producer/SendBar';
import { SettingFields } from '../producer/SettingField';
import { SystemSettings } from '../producer/SystemSettings';
import { useProducers } from '../producer/use-producers';
import { useAnswer } from '../use-answer';
import { Prerequisites, rootCause } from './Prerequisites';
import { StoreFold } from './StoreFold';
import { turnToStore } from './state';
import { WritesEditor } from './WritesEditor';

const WriteDialog = lazy(() => import('./WriteDialog'));
const WriteSamples = lazy(() => import('./WriteSamples'));
const NewStoreDialog = lazy(() => import('./NewStoreDialog'));

/** Past this, a send takes long enough to be worth cancelling. */
const LONG_SEND_WRITES = 50;

const SOURCES = [{ label: 'Samples', help: 'Each shows one idea', act: () => openDialog(<WriteSamples />) }];

const openNewStore = (): void => openDialog(<NewStoreDialog />);

function StorePicker({ stores, shown: { store, region, path } }: { stores: string[]; shown: ShownStore }) {
  const id = useId();
  return (
    <div className="topic-picker">
      <div className="caption">
        <label htmlFor={id}>Store</label>
        <button type="button" className="link" aria-label="New store" onClick={openNewStore}>
          New
        </button>
      </div>
      <label className="caption" htmlFor={`${id}-region`}>
        Region
      </label>
      <select id={id} className="mono" value={store.name} onChange={({ target }) => turnToStore(target.value, region)}>
        {stores.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <select
        id={`${id}-region`}
        className="mono"
        title="Where to write and read"
        value={region}
        onChange={({ target }) => turnToStore(store.name, Number(target.value))}
      >
        {path.regions.map((each) => (
          <option key={each.id}>{each.id}</option>
        ))}
      </select>
    </div>
  );
}

function ProducerFold({ preview }: { preview: Preview | undefined }) {
  const { fields, like } = useView((view) => view.cluster);
  const settings = useDocument(settingsOf);
  const changed = fields.filter(({ name }) => name in settings);
  return (
    <Fold
      title="Producer settings"
      summary={changed.map(({ name, label }) => `${label}: ${settings[name]}`).join(', ') || 'default'}
      hasError={fields.some(({ name }) => preview?.errors[name])}
    >
      {fields.map((field) => (
        <div key={field.name}>
          <SystemSettings>
            <SettingFields fields={[field]} preview={preview} />
          </SystemSettings>
          <p className="hint">
            {field.name === THREADS && like === 'current'
              ? "Today's code ignores this, and keeps each key's writes in order"
              : field.help}
            .
          </p>
        </div>
      ))}
    </Fold>
  );
}

function Panel({ stores, shown }: { stores: string[]; shown: ShownStore }) {
  const { store } = shown;
  const { text, awaitEach, attachment: file } = useDocument(recordsOf);
  // Time can refresh the producer's schemas. A file is not read again for that, since it may be large.
  const moment = useView(({ status, clock }) => (file || status.isActive ? '' : `${clock} ${status.revision}`));
  const revision = `${moment} ${JSON.stringify(store)} ${file?.bytes.id}`;
  const draft = useDraft();
  const preview = useAnswer('preview', draft, revision);
  // A blank line has no partition, and is no write. Among writes, any other line is sent too, and fails.
  const blanks = preview?.lines.filter(({ partition }) => partition === null).length ?? 0;
  const count = preview && preview.records > blanks ? preview.lineCount - blanks : 0;
  const isLongSend = useView(({ status }) => status.isActive) && count > LONG_SEND_WRITES;
  const hasFailed = useProducers().at(-1)?.hasFailed ?? false;
  const wasRefused = hasFailed && store.prerequisites.some(({ state }) => state === 'broken');
  // The user did not write the first samples, so their misfit is no mistake to show in red.
  const hasUnfitSamples = !file && text === MEMBER_WRITES.trimEnd() && store.hasTextValues;
  return (
    <>
      <div className="scroll fields">
        <Lockable name="topic">
          <StorePicker stores={stores} shown={shown} />
        </Lockable>
        <Lockable name="records">
          <Records preview={hasUnfitSamples ? undefined : preview} sources={SOURCES}>
            <WritesEditor lines={hasUnfitSamples ? [] : (preview?.lines ?? [])} />
            {hasUnfitSamples && (
              <p className="hint">
                These samples have fields, but this store holds plain text.{' '}
                <button type="button" className="link" onClick={() => apply(fillRecords({ text: TEXT_WRITES }))}>
                  Use samples that fit
                </button>
              </p>
            )}
          </Records>
          <button type="button" disabled={file !== undefined} onClick={() => openDialog(<WriteDialog shown={shown} />)}>
            Build a write
          </button>
        </Lockable>
        <Lockable name="input">
          <label className="check">
            <input
              type="checkbox"
              checked={awaitEach}
              onChange={({ target }) => apply(editRecords({ awaitEach: target.checked }))}
            />
            Await each write before sending the next
          </label>
        </Lockable>
        <MoreSettings preview={preview} hasError={wasRefused}>
          <div>
            <Lockable name="topic">
              <Prerequisites store={store} wasRefused={wasRefused} />
              <StoreFold store={store} />
            </Lockable>
            <ProducerFold preview={preview} />
          </div>
          <RealCommand preview={preview} />
        </MoreSettings>
      </div>
      <SendBar
        preview={preview}
        count={hasUnfitSamples ? 0 : count}
        noun="write"
        online={{ isLongSend, shorten: rootCause }}
      />
    </>
  );
}

export function WritePane({ stores, shown }: { stores: string[]; shown: ShownStore | undefined }) {
  const isStarting = useView(({ status }) => status.isSeeking || status.isActive);
  return (
    <Pane name="producer" title="Producer">
      {shown ? (
        <Panel stores={stores} shown={shown} />
      ) : (
        !isStarting && (
          <div className="empty">
            The online producer writes to a store, and there is none yet.
            <button type="button" onClick={openNewStore}>
              New store
            </button>
          </div>
        )
      )}
    </Pane>
  );
}
