import { useState } from 'react';
import type { Reshaping } from '../../features/panel/queries/reshape';
import { capitalised, counted } from '../../sim/words';
import { replaceScenario } from '../document/changes';
import { ask, session, useView } from '../lab';
import { closeDialog, tellUndoable, usePage } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { ErrorText } from '../parts/ErrorText';
import { SYSTEMS } from '../systems';

const BROKEN_SHOWN = 5;

function Warning({ broken, isOverridden }: Reshaping) {
  if (isOverridden)
    return (
      <ErrorText>
        A <code>lab cluster</code> command that you ran sets another shape, so this would change nothing. Undo that
        command, or reset the cluster.
      </ErrorText>
    );
  return (
    <div className="broken-steps" role="alert">
      <p className="error">
        On this cluster, {counted(broken.length, 'of your commands', 'of your commands')} would fail:
      </p>
      {broken.slice(0, BROKEN_SHOWN).map(({ line, error }, index) => (
        <p key={index}>
          <code>{line}</code>
          <span className="hint">{error}</span>
        </p>
      ))}
      {broken.length > BROKEN_SHOWN && <p className="hint">and {broken.length - BROKEN_SHOWN} more</p>}
    </div>
  );
}

export default function ClusterDialog() {
  const { system, brokers, like } = useView((view) => view.cluster);
  const { size, likenessHint } = SYSTEMS[system];
  const [warning, setWarning] = useState<Reshaping>();
  async function reshape(fields: FormData): Promise<void> {
    const flags = [...fields].flatMap(([name, value]) => [`--${name}`, String(value)]);
    const { dialog } = usePage.getState();
    const reshaping = warning ?? (await ask('reshape', { system, flags }));
    // Trying the steps can take a while, and the user may have cancelled meanwhile.
    if (!reshaping || usePage.getState().dialog !== dialog) return;
    const { scenario, broken, isOverridden } = reshaping;
    if (isOverridden || (broken.length > 0 && !warning)) return setWarning(reshaping);
    closeDialog();
    const { position, isPaused } = session.document;
    const later = scenario.steps.length - session.document.scenario.steps.length;
    const playhead = { position: position && { ...position, steps: position.steps + later }, isPaused };
    await session.replace(replaceScenario('the change of cluster', scenario, playhead));
    tellUndoable(
      broken.length > 0
        ? `The cluster was changed, and ${counted(broken.length, 'command')} failed on it.`
        : 'Your steps were replayed on the new cluster.',
    );
  }
  return (
    <Dialog
      title={`The ${SYSTEMS[system].title} cluster`}
      submit={warning && !warning.isOverridden ? 'Change it anyway' : 'Replay on this cluster'}
      onSubmit={reshape}
      onEdit={() => setWarning(undefined)}
    >
      <label className="row">
        {capitalised(SYSTEMS[system].broker)}s
        <input name={size.flag} type="number" required min={1} max={size.most} defaultValue={brokers.length} />
      </label>
      {likenessHint && (
        <label className="row">
          Behave like
          <select name="like" defaultValue={like}>
            <option value="docs">the docs</option>
            <option value="current">the current code</option>
          </select>
        </label>
      )}
      {likenessHint && <p className="hint">{likenessHint}</p>}
      <p className="hint">Everything that you have done is replayed on the new cluster.</p>
      {warning && <Warning {...warning} />}
    </Dialog>
  );
}
