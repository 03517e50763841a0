import { lazy, Suspense, useRef } from 'react';
import { recordsOf } from '../document/document';
import { Lockable } from '../embedding/Lockable';
import { useDocument, useDraft, useView } from '../lab';
import { IS_LIVE, openDialog } from '../page-state';
import { Pane } from '../parts/Pane';
import { useAnswer } from '../use-answer';
import { KeyControls } from './KeyControls';
import { MoreSettings } from './MoreSettings';
import { Records } from './Records';
import { RecordsEditor } from './RecordsEditor';
import { SendBar } from './SendBar';
import { SettingFields } from './SettingField';
import { SystemSettings } from './SystemSettings';
import { TopicPicker } from './TopicPicker';
import { steadyRateIn } from './use-producers';

const WorkloadSummary = lazy(() => import('../analyse/WorkloadSummary'));
const RareSettings = lazy(() => import('./RareSettings'));
const SamplesDialog = lazy(() => import('./SamplesDialog'));
const GenerateDialog = lazy(() => import('./GenerateDialog'));

const SOURCES = [
  { label: 'Samples', help: 'Each shows one idea', act: () => openDialog(<SamplesDialog />) },
  { label: 'Generate', help: 'From ten records to ten million', act: () => openDialog(<GenerateDialog />) },
];

export function ProducerPane() {
  const draft = useDraft();
  const file = useDocument((document) => recordsOf(document).attachment);
  // An attached file is previewed again only when the simulation has come to rest, because that would slow a large send.
  // A change to the topic or the brokers is previewed at once.
  const atRest = useRef<unknown>(null);
  const revision = useView((view) => {
    const { flow, cluster, status } = view;
    const isSteady = IS_LIVE || steadyRateIn(view) !== undefined;
    if (isSteady || (!status.isWorking && !status.rate))
      atRest.current = [isSteady || flow?.producers.at(-1)?.partitioner, status.revision];
    return JSON.stringify([
      flow?.partitionCount,
      cluster.brokers,
      cluster.like,
      atRest.current,
      file ?? status.revision,
    ]);
  });
  const hasTopic = useView(({ flow }) => flow !== null);
  const preview = useAnswer('preview', hasTopic ? draft : undefined, revision);
  const fields = useView(({ cluster }) => cluster.fields);
  return (
    <Pane name="producer" title="Producer">
      <div className="scroll fields">
        <Lockable name="topic">
          <TopicPicker />
        </Lockable>
        <Lockable name="records">
          <Records preview={preview} sources={SOURCES}>
            <RecordsEditor lines={preview?.lines ?? []} />
          </Records>
        </Lockable>
        <Lockable name="key">
          {!draft.fields && <KeyControls errors={preview?.errors ?? {}} />}
          <Suspense>{(draft.fields ?? draft.rate ?? draft.fleet) && <WorkloadSummary draft={draft} />}</Suspense>
        </Lockable>
        <SystemSettings>
          <SettingFields fields={fields.filter(({ isCommon }) => isCommon)} preview={preview} />
          <MoreSettings preview={preview}>
            <RareSettings preview={preview} />
          </MoreSettings>
        </SystemSettings>
      </div>
      <SendBar preview={preview} count={preview?.records ?? 0} noun="record" />
    </Pane>
  );
}
