import { LIMITS } from '../../sim/limits';
import { capitalised } from '../../sim/words';
import { offerUndo } from '../actions';
import { lab, useView } from '../lab';
import { closeDialog } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { SYSTEMS } from '../systems';

export default function ClusterDialog() {
  const { system, brokers, like } = useView((view) => view.cluster);
  const hasRegions = system === 'venice';
  function reshape(fields: FormData): void {
    const flags = [...fields].flatMap(([name, value]) => [`--${name}`, String(value)]);
    void lab('reshape', ['lab', 'cluster', system, ...flags]);
    closeDialog();
    offerUndo('Your steps were replayed on the new cluster.');
  }
  return (
    <Dialog title={`The ${SYSTEMS[system].title} cluster`} submit="Replay on this cluster" onSubmit={reshape}>
      <label className="row">
        {capitalised(SYSTEMS[system].broker)}s
        <input
          name={hasRegions ? 'regions' : 'brokers'}
          type="number"
          required
          min={1}
          max={hasRegions ? 3 : LIMITS.brokers}
          defaultValue={brokers.length}
        />
      </label>
      {system !== 'kafka' && (
        <label className="row">
          Behave like
          <select name="like" defaultValue={like}>
            <option value="docs">the docs</option>
            <option value="current">the current code</option>
          </select>
        </label>
      )}
      {system === 'fluvio' && (
        <p className="hint">
          The docs linger for 100 ms and number SPUs from 0. Fluvio 0.18.1 does not linger, and starts at 5001.
        </p>
      )}
      <p className="hint">Everything that you have done is replayed on the new cluster.</p>
    </Dialog>
  );
}
