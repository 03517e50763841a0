import { useEffect, useState } from 'react';
import { LIMITS } from '../../sim/limits';
import { counted } from '../../sim/words';
import { change } from '../actions';
import { lab, useView } from '../lab';
import { closeDialog } from '../page-state';
import { Dialog } from '../parts/Dialog';
import { SYSTEMS } from '../systems';

export default function NewTopicDialog() {
  const { system, brokers, topics } = useView((view) => view.cluster);
  const complaint = useView(({ jobs }) => jobs.at(-1)?.complaints[0]);
  const [topicsAtFirst] = useState(topics.length);
  const [hasTried, setHasTried] = useState(false);
  useEffect(() => {
    if (topics.length > topicsAtFirst) closeDialog();
  }, [topics.length, topicsAtFirst]);

  function create(fields: FormData): void {
    setHasTried(true);
    const name = String(fields.get('name')).trim();
    change(() => lab('createTopic', system, name, Number(fields.get('partitions')), Number(fields.get('replicas'))));
  }
  const { broker } = SYSTEMS[system];
  return (
    <Dialog title="New topic" submit="Create" onSubmit={create}>
      <label className="row">
        Name
        <input name="name" className="mono" required spellCheck={false} defaultValue={`topic-${topicsAtFirst + 1}`} />
      </label>
      <label className="row">
        Partitions
        <input name="partitions" type="number" required min={1} max={LIMITS.partitionsPerTopic} defaultValue={3} />
      </label>
      <label className="row">
        Replicas
        <input name="replicas" type="number" required min={1} max={brokers.length} defaultValue={1} />
      </label>
      <p className="hint">
        Each replica needs its own {broker}, and the cluster has {counted(brokers.length, broker)}. The button beside
        the system switch changes that.
      </p>
      {hasTried && complaint && (
        <p className="error" role="alert">
          {complaint}
        </p>
      )}
    </Dialog>
  );
}
